#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace kopi {

// One file, page or sheet of an input that has several. Zero and empty mean "does not apply".
struct Part {
  std::string file;        // The name inside a zip or folder.
  std::uint32_t page = 0;  // From 1.
  std::string sheet;

  friend bool operator==(const Part&, const Part&) = default;
};

// Where in the user's input a fault lies. Zero and empty mean "does not apply".
struct Place {
  std::uint64_t line = 0;
  std::uint64_t column = 0;
  std::string field;
  Part part;

  // Such as `2024.xlsx, sheet "March", row 3`; empty if nothing applies.
  std::string text() const;
};

// Input that kopi refuses. what() is the place, then the cause: "line 3: 80 cells, expected 81".
class InputError : public std::runtime_error {
 public:
  explicit InputError(std::string cause, Place place = {});

  const std::string& cause() const { return cause_; }
  const Place& place() const { return place_; }

 private:
  std::string cause_;
  Place place_;
};

// Input that is refused only for its size. The cause names the limit.
class LimitError : public InputError {
 public:
  using InputError::InputError;
};

}  // namespace kopi
