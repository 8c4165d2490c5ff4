#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// kopi's public API, which stays compatible throughout a major version. It needs C++17.
//
// A classic grid is 81 cells, row by row: `1`-`9`, or `.` or `0` for a blank. Any other has from 16
// to 625 cells, with `A`-`P` for 10 to 25, and then its rules, each after a `/`: `boxes=3x2`,
// `regions=aabb...`, `diagonal`, `windows`, `extra=1.5.9` or `cage=15:1.10`. White space is
// ignored, so nine lines will do. A grid need not be solvable or obey its rules.
//
// Any other text throws std::invalid_argument, whose what() names the cause. All functions are
// thread-safe, and give the same answers on every processor.
namespace kopi {
inline namespace v1 {

// One of the grid's disguises, in the same notation; of a classic grid the smallest, its minlex
// form. Two grids are disguises of each other exactly if their forms are equal.
[[nodiscard, gnu::visibility("default")]] std::string canonical_form(std::string_view grid);

// The SHA-256 of the grid's canonical form, as 64 lowercase hex digits.
[[nodiscard, gnu::visibility("default")]] std::string canonical_hash(std::string_view grid);

// The steps that turn `from` into `to`, such as {"F", "R 1 2", "D 3 5"}: at most 25 between classic
// grids, and none between identical ones. No value if `to` is not a disguise of `from`.
[[nodiscard, gnu::visibility("default")]] std::optional<std::vector<std::string>> steps_between(
    std::string_view from, std::string_view to);

}  // namespace v1
}  // namespace kopi
