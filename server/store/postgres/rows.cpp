#include "store/postgres/rows.h"

#include <fmt/format.h>

#include <iterator>

namespace kopi::postgres {

void add_content(Values& values, const Puzzle& puzzle) {
  const Description& about = puzzle.about;
  values.add(key_of(puzzle.hash), Instant{puzzle.received_at}, puzzle.position, puzzle.line,
             pack(puzzle.grid), pack(puzzle.canonical), puzzle.hash, about.published, about.title,
             about.author, about.source, stored_details(about.details), puzzle.request,
             encode_origin(puzzle.origin), about.first_received_at, encode_history(puzzle.history),
             stored_words(about));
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
                    .details = details ? decode_details(*details) : Details(),
                    .first_received_at = row.string(16)},
          .collection = row.string(19),
          .position = static_cast<std::uint64_t>(row.integer(4)),
          .line = static_cast<std::uint64_t>(row.integer(5)),
          .request = row.is_null(14) ? std::nullopt : std::optional(row.bytes<Digest>(14)),
          .batch = row.integer(1),
          .origin = decode_origin(row.text(15)),
          .history = decode_history(row.text(17))};
}

std::string encode_entries(const IndexEntries& entries) {
  std::string json = "{";
  const auto out = std::back_inserter(json);
  for (const IndexDefinition& definition : kIndexes) {
    if (entries[definition.index].empty()) continue;
    fmt::format_to(out, R"({}"{}":{{"shift":{},"rows":[)", json.size() > 1 ? "," : "",
                   definition.table, definition.class_shift);
    for (const IndexEntry& entry : entries[definition.index]) {
      fmt::format_to(out, "\"({},{}", entry.key, entry.class_key);
      for (int i = 0; i < definition.payload_words; ++i) {
        fmt::format_to(out, ",{}", static_cast<std::int64_t>(entry.payload.at(i)));
      }
      json += ")\",";
    }
    json.back() = ']';
    json += '}';
  }
  return json + '}';
}

}  // namespace kopi::postgres
