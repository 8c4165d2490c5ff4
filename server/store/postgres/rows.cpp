#include "store/postgres/rows.h"

#include <fmt/format.h>

#include <iterator>

namespace kopi::postgres {

void add_content(Values& values, const Puzzle& puzzle) {
  const auto [title, author, source, published, first_received_at, details] =
      texts_of(puzzle.about);
  values.add(key_of(puzzle.hash), Instant{puzzle.received_at}, puzzle.position, puzzle.line,
             GridBytes(puzzle.grid).bytes(), GridBytes(puzzle.canonical).bytes(), puzzle.hash,
             published, title, author, source, details, puzzle.request,
             encode_origin(puzzle.origin), first_received_at, encode_history(puzzle.history),
             stored_words(puzzle.about));
}

std::string select_puzzles(std::string_view rest) {
  return fmt::format("SELECT {} FROM {}", kPuzzleColumns, rest);
}

std::string appending(const Event& event, const Connection& connection) {
  const auto id = [](std::optional<std::int64_t> number) {
    return number ? std::to_string(*number) : "NULL";
  };
  return fmt::format(
      "SELECT append_event({}, {}, {}, {}, {}, {}, {}, {})", connection.literal(event.kind),
      connection.literal(event.by), connection.literal(event.collection), id(event.puzzle),
      id(event.batch), connection.literal(event.former_name),
      event.at ? connection.literal(rfc3339(*event.at)) : "NULL", connection.literal(event.detail));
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
