#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/formats/reader.h"

// Reading a book in this process, which must lie beside kopi-pages, and judging the photos.
namespace kopi::test {

struct Book {
  std::vector<Entry> entries;
  ReadNotes notes;

  std::vector<AnyGrid> grids() const;
  std::vector<std::string> titles() const;
  std::vector<std::string> notices() const;
};

Book read_book(std::string_view bytes, const ReadOptions& options = {},
               const Progress& progress = {});

bool is_doubtful(const Entry& entry);

// The processes that `parent` started, and theirs, each before its own.
std::vector<pid_t> descendants(pid_t parent);

struct PhotoScore {
  int photos = 0;
  int right = 0;  // Gave the labelled grid, and no other.
  int right_but_doubtful = 0;
  int wrong_but_sure = 0;
};

// Of the pictures in a folder with labels.tsv, whose puzzles `counts`.
PhotoScore score_pictures(const std::filesystem::path& folder,
                          const std::function<bool(const Grid&)>& counts);
// Of ../shared/started-photos: those that have their clues labelled, and are kept out of training.
PhotoScore score_started_photos();
// Of ../shared/photos: those that core/pages/model/train.py keeps out, or the others.
PhotoScore score_photos(bool kept_out);

}  // namespace kopi::test
