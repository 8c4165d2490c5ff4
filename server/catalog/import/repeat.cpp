#include "catalog/import/repeat.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace kopi {
namespace {

// Whether the options explain a puzzle that was imported from this row.
bool could_come_from(const Puzzle& puzzle, const Entry& row, const ImportOptions& options) {
  if (options.read.column && puzzle.grid != row.grid) return false;
  const Description own = row.described();
  const Description expected = row.described(options.defaults);
  const Description stored = as_received(puzzle.about, puzzle.history);
  const auto fits = [&](auto field) {
    return own.*field == expected.*field || stored.*field == expected.*field;
  };
  return fits(&Description::author) && fits(&Description::source) && fits(&Description::published);
}

// Release 1.0 kept no options, but its first puzzles show them. Storing a file twice does more harm
// than not storing it, so it counts as the same request unless one of them shows otherwise.
bool could_have_had(const ImportOptions& options, const Batch& batch, Store& store,
                    const InputFile& file, const Progress& progress) {
  constexpr std::size_t kSample = 1000;
  if (options.submission || options.read.encoding ||
      options.read.date_order != DateOrder::kUnknown || !options.read.corrections.empty() ||
      !options.read.rules.empty())
    return false;
  if (!options.read.column && options.defaults == Description()) return true;
  std::vector<Entry> rows;
  PuzzleReader(file, options.read, progress).read(rows, kSample);
  const std::vector<Puzzle> puzzles =
      store.read(Store::View::kLatest)->list({.batch = batch.id}, 0, kSample);
  return std::ranges::all_of(puzzles, [&](const Puzzle& puzzle) {
    return puzzle.position > rows.size() ||
           could_come_from(puzzle, rows.at(puzzle.position - 1), options);
  });
}

// A default that is left out this time asks for nothing new.
bool asks_the_same(const std::string& earlier, const ImportOptions& options) {
  Details had = decode_details(earlier);
  std::erase_if(had, [&given = options.defaults](const auto& option) {
    return (option.first == "author" && !given.author) ||
           (option.first == "source" && !given.source) ||
           (option.first == "published" && !given.published);
  });
  return encode_details(had) == options_text(options);
}

// What an import left unread is not stored, so a repeat learns it from the file.
std::vector<Notice> unread_in(const InputFile& file, ReadOptions options,
                              const Progress& progress) try {
  options.skip_invalid = true;
  options.descriptions = false;
  PuzzleReader reader(file, options, progress);
  for (std::vector<Entry> entries; reader.read(entries, 4096);) continue;
  return reader.notes().incomplete();
} catch (const InputError& error) {
  return {{error.diagnostic(), error.place().line, error.place().part}};
}

Imported repeat_of(const Batch& batch, const ImportOptions& options) {
  Imported result{.collection = options.collection,
                  .classes = batch.classes,
                  .indexes = batch.indexes,
                  .dry_run = options.dry_run,
                  .id = batch.id,
                  .already_present = batch.puzzles,
                  .repeat = true,
                  .deleted_since = batch.added - batch.puzzles};
  std::vector<Notice>& notices = result.notes.notices;
  notices.push_back({{"repeat", "the collection already has this file; nothing was stored"}});
  if (result.deleted_since > 0) {
    notices.push_back({{"deleted_since",
                        fmt::format("{} of its records {} been deleted since", result.deleted_since,
                                    result.deleted_since == 1 ? "has" : "have"),
                        {"mode", "update", "brings back what is missing"}}});
  }
  if (!batch.indexes.includes(options.indexes)) {
    notices.push_back(
        {{"index_missing",
          fmt::format("it has only the {} index until it is reindexed", name_of(batch.indexes))}});
  }
  return result;
}

}  // namespace

std::string options_text(const ImportOptions& options) {
  Details given{{"mode", std::string(name_of(options.mode.value_or(ImportMode::kAppend)))}};
  const auto add = [&](const char* name, const std::optional<std::string>& value) {
    if (value) given.emplace_back(name, *value);
  };
  add("author", options.defaults.author);
  add("source", options.defaults.source);
  add("published", text_of(options.defaults.published));
  add("submission", options.submission);
  std::ranges::copy(settings_of(options.read), std::back_inserter(given));
  for (const auto& [position, grid] : options.read.corrections)
    given.emplace_back(fmt::format("correct {}", position), grid.text());
  return encode_details(given);
}

bool was_update(const Batch& import) {
  return std::ranges::any_of(decode_details(import.options.value_or("{}")), [](const auto& option) {
    return option.first == "mode" && option.second != name_of(ImportMode::kAppend);
  });
}

std::optional<Imported> answer_if_repeat(Store& store, const Batch& wanted, const InputFile& file,
                                         const ImportOptions& options, const Progress& progress) {
  const std::vector<Batch> batches = store.read(Store::View::kLatest)->batches({wanted.collection});
  for (const Batch& batch : batches) {
    if (batch.file != wanted.file) continue;
    if (batch.options ? asks_the_same(*batch.options, options)
                      : could_have_had(options, batch, store, file, progress)) {
      Imported repeat = repeat_of(batch, options);
      repeat.incomplete = unread_in(file, options.read, progress);
      return repeat;
    }
  }
  return std::nullopt;
}

}  // namespace kopi
