#include "catalog/seal/leaves.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/receipt/tree.h"
#include "core/support/sorted.h"

namespace kopi {
namespace {

// Not a library's JSON, whose choice of escapes could change with its version.
void add_leaf_field(std::string& text, std::string_view name,
                    std::optional<std::string_view> value) {
  text.append(text.empty() ? "{\"" : ",\"").append(name).append(value ? "\":\"" : "\":null");
  if (!value) return;
  for (const char c : *value) {
    if (static_cast<unsigned char>(c) < ' ') {
      fmt::format_to(std::back_inserter(text), "\\u{:04x}", int{c});
      continue;
    }
    if (c == '"' || c == '\\') text += '\\';
    text += c;
  }
  text += '"';
}

// Whether the record's history still passes through the state that the leaf was made of.
bool is_in_history(const SealLeaf& leaf, const Puzzle& puzzle) {
  return leaf.changes == 0 || (leaf.changes > 0 && leaf.changes <= std::ssize(puzzle.history) &&
                               puzzle.history[leaf.changes - 1].at == leaf.changed_at);
}

}  // namespace

std::string leaf_text(const Puzzle& puzzle, const Description& about, const SealLeaf::Salt& salt) {
  Digest padded{};
  std::ranges::copy(salt, padded.begin());
  std::string text;
  text.reserve(512);
  add_leaf_field(text, "grid", puzzle.grid.text());
  add_leaf_field(text, "title", about.title);
  add_leaf_field(text, "author", about.author);
  add_leaf_field(text, "source", about.source);
  add_leaf_field(text, "published", text_of(about.published));
  add_leaf_field(text, "first_received_at", about.first_received_at);
  add_leaf_field(text, "received_at", rfc3339(puzzle.received_at));
  add_leaf_field(text, "salt", to_hex(padded).substr(0, 2 * salt.size()));
  text += '}';
  return text;
}

PuzzleLeaves::PuzzleLeaves(Sql& reader, std::span<const Puzzle> puzzles) {
  std::vector<PuzzleId> ids(puzzles.size());
  std::ranges::transform(puzzles, ids.begin(), &Puzzle::id);
  leaves_ = SealTables(reader).leaves_of(std::move(ids));
  const auto has_lost_history = [&](const Puzzle& puzzle) {
    return !std::ranges::all_of(of(puzzle),
                                [&](const SealLeaf& leaf) { return is_in_history(leaf, puzzle); });
  };
  if (std::ranges::any_of(puzzles, has_lost_history))
    last_take_back_ = SealTables(reader).last_take_back();
}

std::span<const SealLeaf> PuzzleLeaves::of(const Puzzle& puzzle) const {
  return items_with(leaves_, &SealLeaf::puzzle, puzzle.id);
}

PuzzleLeaves::Standing PuzzleLeaves::standing(const Puzzle& puzzle) const {
  const History& history = puzzle.history;
  const auto age = [](const SealLeaf& leaf) { return std::pair(leaf.seal == 0, leaf.sealed_at); };
  Standing standing;
  for (const SealLeaf& leaf : of(puzzle)) {
    const auto holds = [&](const Description& about) {
      return leaf_hash(leaf_text(puzzle, about, leaf.salt)) == leaf.hash;
    };
    const bool is_current = holds(puzzle.about);
    // Only taking back an import makes a history shorter.
    const bool is_explained =
        is_in_history(leaf, puzzle)
            ? is_current ||
                  holds(as_received(puzzle.about, {history.begin() + leaf.changes, history.end()}))
            : last_take_back_ >= leaf.changed_at;
    if (!is_explained || (!history.empty() && !leads_to(history, puzzle.about)))
      return {.is_altered = true};
    if (is_current && (standing.leaf == nullptr || age(leaf) < age(*standing.leaf)))
      standing.leaf = &leaf;
  }
  return standing;
}

void note_seals(Sql& reader, std::span<Puzzle> puzzles) {
  const PuzzleLeaves leaves(reader, puzzles);
  for (Puzzle& puzzle : puzzles) {
    const PuzzleLeaves::Standing standing = leaves.standing(puzzle);
    puzzle.breaks_seal = standing.is_altered;
    if (standing.is_sealed()) puzzle.sealed_at = standing.leaf->sealed_at;
  }
}

}  // namespace kopi
