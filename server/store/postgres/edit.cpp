#include "store/postgres/edit.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "store/postgres/rows.h"

namespace kopi::postgres {
namespace {

constexpr std::size_t kEditsAtOnce = 1024;

constexpr std::string_view kWriteEdits = R"(
  UPDATE puzzles p
  SET (title, author, source, published, first_received_at, details, history, words) =
    (e->>1, e->>2, e->>3, e->>4, e->>5, e->>6, e->>7, e->>8)
  FROM jsonb_array_elements($1::jsonb) e WHERE p.id = (e->>0)::bigint)";

nlohmann::json edited_row(const Puzzle& puzzle) {
  nlohmann::json row = nlohmann::json::array({puzzle.id});
  const auto add = [&](const std::optional<std::string>& text) {
    row.push_back(text ? nlohmann::json(*text) : nlohmann::json());
  };
  std::ranges::for_each(texts_of(puzzle.about), add);
  add(encode_history(puzzle.history));
  add(stored_words(puzzle.about));
  return row;
}

}  // namespace

void edit_puzzles(Connection& connection, std::span<const PuzzleId> ids, const Edit& edit,
                  const Progress& progress) {
  static const std::string lock = select_puzzles(
      "(SELECT * FROM puzzles WHERE id = ANY ($1) FOR UPDATE) p, "
      "LATERAL (SELECT collection FROM batches WHERE id = p.batch OFFSET 0) b");
  for (std::size_t done = 0; done < ids.size(); done += kEditsAtOnce) {
    progress.report("updating", done, ids.size());
    const auto some = ids.subspan(done, std::min(kEditsAtOnce, ids.size() - done));
    nlohmann::json rows;
    for (const Row& row : connection.run(lock, some)) {
      Puzzle puzzle = read_puzzle(row);
      if (edit(puzzle)) rows.push_back(edited_row(puzzle));
    }
    if (!rows.empty()) connection.run(kWriteEdits, rows.dump());
  }
}

}  // namespace kopi::postgres
