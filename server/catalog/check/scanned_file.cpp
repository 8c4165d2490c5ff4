#include "catalog/check/scanned_file.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "catalog/collections.h"
#include "catalog/pipeline/puzzle_stream.h"
#include "catalog/pipeline/stored_puzzles.h"
#include "catalog/search/matcher.h"
#include "core/support/key_sort.h"
#include "core/support/stop_point.h"
#include "core/symmetry/any_form.h"
#include "core/symmetry/canonical.h"

namespace kopi {
namespace {

constexpr std::uint64_t kMostScanned = 2'000'000'000;

bool is_solution_of(const Grid& solution, const Grid& puzzle) {
  return is_full(solution) && obeys_rules(solution) &&
         clues_in_common(solution, puzzle) == puzzle.clues();
}

// A text is its size plus one, or 0 if it is absent, and then its bytes.
void put_text(std::string& texts, std::optional<std::string_view> text) {
  const auto mark = static_cast<std::uint32_t>(text ? text->size() + 1 : 0);
  texts.append(reinterpret_cast<const char*>(&mark), sizeof mark).append(text.value_or(""));
}

std::optional<std::string> take_text(std::string_view& texts) {
  std::uint32_t mark = 0;
  std::memcpy(&mark, texts.data(), sizeof mark);
  texts.remove_prefix(sizeof mark);
  if (mark == 0) return std::nullopt;
  std::string text(texts.substr(0, mark - 1));
  texts.remove_prefix(text.size());
  return text;
}

void put_texts(std::string& texts, const Puzzle& puzzle) {
  const std::array receipt{puzzle.id, puzzle.received_at};
  texts.append(reinterpret_cast<const char*>(&receipt), sizeof receipt);
  put_text(texts, encode_origin(puzzle.origin));
  put_text(texts, puzzle.origin.crop);
  const std::vector<SolverEntry>& entries = puzzle.origin.entries;
  put_text(texts, std::string(reinterpret_cast<const char*>(entries.data()),
                              std::span(entries).size_bytes()));
  put_text(texts, encode_history(puzzle.history));
  for (const std::optional<std::string>& text : texts_of(puzzle.about)) put_text(texts, text);
}

void take_texts(std::string_view texts, Puzzle& puzzle) {
  for (std::int64_t* number : {&puzzle.id, &puzzle.received_at}) {
    std::memcpy(number, texts.data(), sizeof *number);
    texts.remove_prefix(sizeof *number);
  }
  puzzle.origin = decode_origin(take_text(texts));
  puzzle.origin.crop = take_text(texts).value();
  const std::string entries = take_text(texts).value();
  puzzle.origin.entries.resize(entries.size() / sizeof(SolverEntry));
  std::ranges::copy(entries, reinterpret_cast<char*>(puzzle.origin.entries.data()));
  puzzle.history = decode_history(take_text(texts));
  FieldTexts fields;
  for (std::optional<std::string>& text : fields) text = take_text(texts);
  puzzle.about = description_of(std::move(fields));
}

}  // namespace

struct ScannedFile::Piece {
  std::vector<Slot> slots;
  std::vector<KeyedOrdinal> members;
  std::string texts;
  std::vector<Ordinal> doubtful;
  std::vector<Ordinal> corrected;
  bool has_pages = false;

  Slot& add(Ordinal index, const AnyGrid& grid, const AnyGrid& form, Key key) {
    members.push_back({key, index});
    Slot& added = slots.emplace_back(Slot{.texts_start = texts.size()});
    if (grid.classic() != nullptr && form.classic() != nullptr) {
      added.grid = pack(*grid.classic());
      added.form = pack(*form.classic());
    } else {
      for (const AnyGrid* one : {&grid, &form}) put_text(texts, GridBytes(*one).view());
      added.side = static_cast<std::uint8_t>(grid.side());
      added.boards_size = static_cast<std::uint32_t>(texts.size() - added.texts_start);
    }
    return added;
  }

  // For the puzzle that was added last.
  void describe(const Puzzle& puzzle) {
    const std::size_t start = texts.size();
    put_texts(texts, puzzle);
    slots.back().texts_size = static_cast<std::uint32_t>(texts.size() - start);
    has_pages |= puzzle.origin.part.page != 0 || puzzle.origin.doubtful;
    if (puzzle.origin.is_doubtful()) doubtful.push_back(members.back().index);
    if (!puzzle.origin.corrected.empty()) corrected.push_back(members.back().index);
    slots.back().published = puzzle.about.published;
  }
};

ScannedFile::ScannedFile(const InputFile& file, const ReadOptions& options,
                         const Progress& progress, const Description& defaults) {
  add(file, options, defaults, progress);
  finish(progress);
}

ScannedFile::ScannedFile(StoreReader& reader, const std::string& collection,
                         const Progress& progress) {
  add(reader, collections_of(batches_in_scope(reader.batches(), {{collection}})).at(0), true,
      progress);
  finish(progress);
}

ScannedFile::ScannedFile(std::span<const Puzzle> stored, const Progress& progress) {
  Piece piece;
  for (const Puzzle& one : stored)
    piece.add(Ordinal(piece.slots.size()), one.grid, one.canonical, key_of(one.hash));
  keep(piece);
  finish(progress);
}

void ScannedFile::add(const InputFile& file, const ReadOptions& options,
                      const Description& defaults, const Progress& progress) {
  const std::uint32_t start = input_starts_.emplace_back(puzzle_count());
  collections_.emplace_back();
  ReadOptions bounded = options;
  bounded.limits.puzzles = std::min(options.limits.puzzles, kMostScanned - start);
  const bool has_defaults = defaults != Description();
  const auto scan = [&](std::span<const Entry> entries, std::uint64_t first, Piece& piece) {
    for_each_any_form(entries, &Entry::grid, [&](const Entry& entry, const AnyGrid& form) {
      Slot& added =
          piece.add(static_cast<Ordinal>(start + first++), entry.grid, form, key_of(form));
      added.position = entry.position;
      added.line = entry.line;
      if (!entry.about && !entry.more && !has_defaults) return;
      const std::optional<Grid>& solution = entry.extras().solution;
      added.wrong_solution = solution && entry.grid.classic() != nullptr &&
                             !is_solution_of(*solution, *entry.grid.classic());
      piece.describe(puzzle_of(entry, defaults));
    });
  };
  notes_ = PuzzleStream{file, bounded, progress, "reading"}.run<Piece>(
      scan, [this](Piece& piece) { keep(piece); });
}

void ScannedFile::add(StoreReader& reader, const Collection& collection, bool with_texts,
                      const Progress& progress) {
  if (collection.puzzles > kMostScanned - puzzle_count())
    throw LimitError("over the limit of two billion puzzles at once");
  const std::uint32_t start = input_starts_.emplace_back(puzzle_count());
  collections_.push_back(collection.name);
  StoredPuzzles stored({.collection = collection.name});
  std::uint64_t position = 0;
  Piece piece;
  for (std::vector<Puzzle> puzzles; stored.next(reader, puzzles);) {
    std::uint64_t next = puzzle_count();
    for (const Puzzle& puzzle : puzzles) {
      Slot& added = piece.add(Ordinal(next++), puzzle.grid, puzzle.canonical, key_of(puzzle.hash));
      // Those of the first import keep their numbers, and later ones follow on.
      added.position = position = std::max(position + 1, puzzle.position);
      added.line = puzzle.line;
      if (with_texts) piece.describe(puzzle);
    }
    keep(piece);
    progress.report("reading", puzzle_count() - start, collection.puzzles);
  }
}

// Leaves the piece empty.
void ScannedFile::keep(Piece& piece) {
  for (Slot& one : piece.slots) {
    one.texts_start += texts_size_;
    if (one.boards_size != 0) ++others_.at(one.side);
  }
  slots_.write(
      {reinterpret_cast<const char*>(piece.slots.data()), piece.slots.size() * sizeof(Slot)});
  texts_.write(piece.texts);
  texts_size_ += piece.texts.size();
  has_pages_ |= piece.has_pages;
  for (const Ordinal index : piece.doubtful) {
    if (doubtful_.size() < ReadNotes::kMaxListed) doubtful_.push_back(index);
  }
  members_.insert(members_.end(), piece.members.begin(), piece.members.end());
  piece.slots.clear();
  piece.members.clear();
  piece.texts.clear();
  piece.doubtful.clear();
  std::ranges::copy(std::exchange(piece.corrected, {}), std::back_inserter(corrected_));
}

void ScannedFile::finish(const Progress& progress) {
  sort_distinct_by_key(members_);
  for (std::uint32_t start = 0, end = 0; start < puzzle_count(); start = end) {
    while (end < puzzle_count() && members_[end].key == members_[start].key) ++end;
    split_by_form(start, end);
    if (class_starts_.size() % 65536 == 0) progress.report("grouping", end, puzzle_count());
  }
  class_starts_.push_back(puzzle_count());
}

// Members with one key are nearly always one class, but only their forms can say so.
void ScannedFile::split_by_form(std::uint32_t start, std::uint32_t end) {
  while (start < end) {
    class_starts_.push_back(start);
    if (end - start == 1) return;
    const GridBytes wanted = bytes(members_[start].index).form;
    const auto others = std::stable_partition(
        members_.begin() + start + 1, members_.begin() + end,
        [&](const KeyedOrdinal& one) { return bytes(one.index).form == wanted; });
    start = static_cast<std::uint32_t>(others - members_.begin());
  }
}

ScannedFile::Slot ScannedFile::slot(Ordinal index) const {
  // This serves every loop over the file.
  thread_local StopTicker ticker;
  ticker.tick();
  Slot found{};
  slots_cache_.read(slots_, index * sizeof found, {reinterpret_cast<char*>(&found), sizeof found});
  return found;
}

ScannedFile::Bytes ScannedFile::bytes_in(const Slot& found) const {
  const bool is_described = found.texts_size != 0;
  if (found.boards_size == 0)
    return {GridBytes(found.grid), GridBytes(found.form), found.published, is_described};
  std::string both(found.boards_size, '\0');
  texts_cache_.read(texts_, found.texts_start, both);
  std::string_view rest = both;
  return {GridBytes(take_text(rest).value()), GridBytes(take_text(rest).value()), found.published,
          is_described};
}

Puzzle ScannedFile::puzzle(Ordinal index) const {
  const Slot found = slot(index);
  Puzzle result{
      .grid = bytes_in(found).grid.grid(), .position = found.position, .line = found.line};
  if (found.texts_size > 0) {
    std::string texts(found.texts_size, '\0');
    texts_cache_.read(texts_, found.texts_start + found.boards_size, texts);
    take_texts(texts, result);
  }
  return result;
}

double ScannedFile::rivals(int side) const {
  return static_cast<double>(counts_its_side(side) ? others_.at(side) : puzzle_count());
}

std::size_t ScannedFile::input_of(Ordinal index) const {
  return std::ranges::upper_bound(input_starts_, +index) - input_starts_.begin() - 1;
}

std::vector<ClassNumber> ScannedFile::classes_in_order() const {
  std::vector<ClassNumber> numbers(puzzle_count(), ClassNumber(class_count()));
  for (ClassNumber number; number < class_count(); ++number) numbers[first(number).index] = number;
  std::erase(numbers, class_count());
  return numbers;
}

KeyedOrdinals ScannedFile::members(ClassNumber class_number) const {
  return {members_.begin() + class_starts_[class_number],
          members_.begin() + class_starts_[class_number + 1]};
}

}  // namespace kopi
