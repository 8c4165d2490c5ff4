#include "catalog/check/scanned_file.h"

#include <algorithm>
#include <string>

#include "catalog/pipeline/puzzle_stream.h"
#include "core/symmetry/canonical.h"

namespace kopi {

struct ScannedFile::Piece {
  std::vector<Record> records;
  std::vector<Member> members;
  std::string titles;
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
  piece.titles.clear();
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const Entry& entry = entries[i];
    const Grid form = canonical_form(entry.grid);
    piece.members.push_back({key_of(form), static_cast<Index>(first + i)});
    piece.records[i] = {entry.line, piece.titles.size(), -1, pack(entry.grid), pack(form)};
    if (entry.about && entry.about->title) {
      piece.records[i].title_size = static_cast<std::int64_t>(entry.about->title->size());
      piece.titles += *entry.about->title;
    }
  }
}

void ScannedFile::keep(Piece& piece) {
  for (Record& one : piece.records) one.title_start += titles_size_;
  records_.write(
      {reinterpret_cast<const char*>(piece.records.data()), piece.records.size() * sizeof(Record)});
  titles_.write(piece.titles);
  titles_size_ += piece.titles.size();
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
  FilePuzzle result{index + std::uint64_t{1}, found.line, std::nullopt, unpack(found.grid)};
  if (found.title_size >= 0) {
    titles_.read_at(found.title_start, result.title.emplace(found.title_size, '\0'));
  }
  return result;
}

std::span<const ScannedFile::Member> ScannedFile::members(Index class_number) const {
  return {members_.begin() + class_starts_[class_number],
          members_.begin() + class_starts_[class_number + 1]};
}

}  // namespace kopi
