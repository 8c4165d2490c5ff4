#include "store/import_log.h"

#include <nlohmann/json.hpp>

#include "core/symmetry/any_form.h"

namespace kopi {

std::string encode_displaced(std::span<const Puzzle> puzzles) {
  nlohmann::json rows;
  for (const Puzzle& one : puzzles) {
    nlohmann::json& row = rows.emplace_back(nlohmann::json::array(
        {one.id, one.batch, one.grid.text(), one.received_at, one.position, one.line}));
    const auto add = [&](const std::optional<std::string>& text) {
      row.push_back(text ? nlohmann::json(*text) : nlohmann::json());
    };
    add(one.request ? std::optional(to_hex(*one.request)) : std::nullopt);
    add(encode_origin(one.origin));
    add(encode_history(one.history));
    std::ranges::for_each(texts_of(one.about), add);
  }
  return rows.dump();
}

std::vector<Puzzle> decode_displaced(const SqlRow& page) try {
  std::vector<Puzzle> puzzles;
  for (const nlohmann::json& row : nlohmann::json::parse(page.field(0))) {
    const auto text = [&](std::size_t column) {
      return row.at(column).is_null() ? std::nullopt
                                      : std::optional(row[column].get<std::string>());
    };
    const AnyGrid grid = AnyGrid::parse(row.at(2).get<std::string>());
    const AnyGrid form = canonical_form(grid);
    puzzles.push_back(
        {.id = row.at(0),
         .grid = grid,
         .canonical = form,
         .hash = hash_of(form),
         .received_at = row.at(3),
         .about = description_of({text(9), text(10), text(11), text(12), text(13), text(14)}),
         .position = row.at(4),
         .line = row.at(5),
         .request = parse_digest(text(6).value_or("")),
         .batch = row.at(1),
         .origin = decode_origin(text(7)),
         .history = decode_history(text(8))});
  }
  return puzzles;
} catch (const nlohmann::json::exception&) {
  throw StoreError::damaged("unreadable records that an import removed");
}

ImportRecord read_import(const SqlRow& row) {
  const auto count = [&](int column) { return static_cast<std::uint64_t>(row.integer(column)); };
  return {{.id = row.integer(0),
           .collection = row.string(1),
           .file = read_digest(row, 2),
           .indexes = {static_cast<std::uint32_t>(count(5))},
           .classes = count(6),
           .received_at = row.integer(4),
           .options = row.string(3),
           .added = count(7)},
          row.string(8),
          count(9),
          count(10),
          row.integer(11),
          count(12)};
}

}  // namespace kopi
