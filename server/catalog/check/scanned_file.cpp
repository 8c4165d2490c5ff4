#include "catalog/check/scanned_file.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

#include "catalog/pipeline/puzzle_stream.h"
#include "core/symmetry/canonical.h"

namespace kopi {
namespace {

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

constexpr auto kKeptFields =
    std::to_array({&Description::title, &Description::author, &Description::source,
                   &Description::published, &Description::first_received_at});

void put_texts(std::string& texts, const Entry& entry) {
  static const Metadata kNothing;
  const Description& about = entry.about ? *entry.about : kNothing;
  put_text(texts, encode_origin(Origin::of(entry)));
  put_text(texts, entry.extras().crop);
  for (const auto field : kKeptFields) put_text(texts, about.*field);
  for (const auto& [name, value] : about.details) {
    put_text(texts, name);
    put_text(texts, value);
  }
}

void take_texts(std::string_view texts, FilePuzzle& puzzle) {
  puzzle.origin = decode_origin(take_text(texts));
  puzzle.crop = take_text(texts).value();
  for (const auto field : kKeptFields) puzzle.about.*field = take_text(texts);
  while (!texts.empty()) {
    std::string name = take_text(texts).value();
    puzzle.about.details.emplace_back(std::move(name), take_text(texts).value());
  }
}

}  // namespace

struct ScannedFile::Piece {
  std::vector<Record> records;
  std::vector<Member> members;
  std::string texts;
  std::vector<Index> doubtful;
  bool has_pages = false;
};

ScannedFile::ScannedFile(const InputFile& file, const ReadOptions& options,
                         const Progress& progress) {
  ReadOptions bounded = options;
  bounded.limits.puzzles = std::min<std::uint64_t>(options.limits.puzzles, 2'000'000'000);

  notes_ = PuzzleStream{file, bounded, progress, "reading"}.run<Piece>(
      scan, [this](Piece& piece) { keep(piece); });
  find_classes(progress);
}

void ScannedFile::scan(std::span<const Entry> entries, std::uint64_t first, Piece& piece) {
  piece.records.assign(entries.size(), Record());
  piece.members.clear();
  piece.texts.clear();
  piece.doubtful.clear();
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const Entry& entry = entries[i];
    const Grid form = canonical_form(entry.grid);
    piece.members.push_back({key_of(form), static_cast<Index>(first + i)});
    const std::size_t start = piece.texts.size();
    if (entry.about || entry.more) put_texts(piece.texts, entry);
    piece.records[i] = {
        entry.position,   entry.line, start, static_cast<std::uint32_t>(piece.texts.size() - start),
        pack(entry.grid), pack(form)};
    if (!entry.more) continue;
    piece.has_pages |= entry.more->part.page != 0 || entry.more->doubtful;
    if (Origin::of(entry).is_doubtful()) piece.doubtful.push_back(piece.members.back().index);
  }
}

void ScannedFile::keep(Piece& piece) {
  for (Record& one : piece.records) one.texts_start += texts_size_;
  records_.write(
      {reinterpret_cast<const char*>(piece.records.data()), piece.records.size() * sizeof(Record)});
  texts_.write(piece.texts);
  texts_size_ += piece.texts.size();
  has_pages_ |= piece.has_pages;
  for (const Index index : piece.doubtful) {
    if (doubtful_.size() < ReadNotes::kMaxListed) doubtful_.push_back(index);
  }
  members_.insert(members_.end(), piece.members.begin(), piece.members.end());
}

void ScannedFile::find_classes(const Progress& progress) {
  std::sort(members_.begin(), members_.end());
  for (Index start = 0, end = 0; start < puzzle_count(); start = end) {
    while (end < puzzle_count() && members_[end].key == members_[start].key) ++end;
    split_by_form(start, end);
    if (class_starts_.size() % 65536 == 0) progress.report("grouping", end, puzzle_count());
  }
  class_starts_.push_back(puzzle_count());
}

// Members with one key are nearly always one class, but only their forms can say so.
void ScannedFile::split_by_form(Index start, Index end) {
  while (start < end) {
    class_starts_.push_back(start);
    if (end - start == 1) return;
    const PackedGrid wanted = record(members_[start].index).form;
    const auto others =
        std::stable_partition(members_.begin() + start + 1, members_.begin() + end,
                              [&](const Member& one) { return record(one.index).form == wanted; });
    start = static_cast<Index>(others - members_.begin());
  }
}

ScannedFile::Record ScannedFile::record(Index index) const {
  Record found{};
  records_.read_at(index * sizeof found, {reinterpret_cast<char*>(&found), sizeof found});
  return found;
}

FilePuzzle ScannedFile::puzzle(Index index) const {
  const Record found = record(index);
  FilePuzzle result{.position = found.position, .line = found.line, .grid = unpack(found.grid)};
  if (found.texts_size > 0) {
    std::string texts(found.texts_size, '\0');
    texts_.read_at(found.texts_start, texts);
    take_texts(texts, result);
  }
  return result;
}

std::span<const ScannedFile::Member> ScannedFile::members(Index class_number) const {
  return {members_.begin() + class_starts_[class_number],
          members_.begin() + class_starts_[class_number + 1]};
}

}  // namespace kopi
