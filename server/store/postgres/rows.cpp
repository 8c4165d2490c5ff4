#include "store/postgres/rows.h"

#include <fmt/core.h>

#include <functional>

namespace kopi::postgres {
namespace {

template <typename Entry, typename Part>
std::vector<std::int64_t> column_of(const std::vector<Entry>& entries, Part part) {
  std::vector<std::int64_t> column;
  column.reserve(entries.size());
  for (const Entry& entry : entries) column.push_back(std::invoke(part, entry));
  return column;
}

}  // namespace

void add_content(Values& values, const Puzzle& puzzle) {
  const Description& about = puzzle.about;
  values.add(key_of(puzzle.hash), Instant{puzzle.received_at}, puzzle.position, puzzle.line,
             pack(puzzle.grid), pack(puzzle.canonical), puzzle.hash, about.published, about.title,
             about.author, about.source,
             about.details.empty() ? std::nullopt : std::optional(encode_details(about.details)),
             puzzle.request);
}

std::string select_puzzles(std::string_view rest) {
  return fmt::format("SELECT id, batch, {}, collection FROM {}", kContentColumns, rest);
}

Puzzle read_puzzle(const Row& row) {
  const std::optional<std::string_view> details = row.text(13);
  return {.id = row.integer(0),
          .grid = unpack_stored(row.bytes<PackedGrid>(6)),
          .canonical = unpack_stored(row.bytes<PackedGrid>(7)),
          .hash = row.bytes<Digest>(8),
          .received_at = row.time(3),
          .about = {.title = row.string(10),
                    .author = row.string(11),
                    .source = row.string(12),
                    .published = row.string(9),
                    .details = details ? decode_details(*details) : Details()},
          .collection = row.string(15),
          .position = static_cast<std::uint64_t>(row.integer(4)),
          .line = static_cast<std::uint64_t>(row.integer(5)),
          .request = row.is_null(14) ? std::nullopt : std::optional(row.bytes<Digest>(14)),
          .batch = row.integer(1)};
}

void add_near_keys(Values& values, const NearEntries& entries) {
  values.add(column_of(entries.edits, &EditEntry::key),
             column_of(entries.edits, &EditEntry::class_key),
             column_of(entries.solutions, &SolutionEntry::key),
             column_of(entries.solutions, &SolutionEntry::class_key));
}

void add_placements(Values& values, const NearEntries& entries) {
  for (const int word : {0, 1}) {
    values.add(column_of(entries.solutions,
                         [&](const SolutionEntry& entry) { return entry.placement.words[word]; }));
  }
}

}  // namespace kopi::postgres
