#include "book_reading.h"

#include <algorithm>
#include <fstream>

#include "core/symmetry/canonical.h"
#include "core/symmetry/hash.h"
#include "support/files.h"

namespace kopi::test {

std::vector<AnyGrid> Book::grids() const {
  std::vector<AnyGrid> grids(entries.size());
  std::ranges::transform(entries, grids.begin(), &Entry::grid);
  return grids;
}

std::vector<std::string> Book::titles() const {
  std::vector<std::string> titles(entries.size());
  std::ranges::transform(entries, titles.begin(),
                         [](const Entry& entry) { return entry.described().title.value_or(""); });
  return titles;
}

std::vector<std::string> Book::notices() const {
  std::vector<std::string> texts(notes.notices.size());
  std::ranges::transform(notes.notices, texts.begin(),
                         [](const Notice& notice) { return notice.text(); });
  return texts;
}

Book read_book(std::string_view bytes, const ReadOptions& options, const Progress& progress) {
  StringSource source(bytes);
  PuzzleReader reader(source, options, progress);
  Book book;
  for (std::vector<Entry> some; reader.read(some, 100);) {
    book.entries.insert(book.entries.end(), some.begin(), some.end());
  }
  book.notes = reader.notes();
  return book;
}

bool is_doubtful(const Entry& entry) {
  return entry.extras().doubtful && !entry.extras().doubtful->empty();
}

std::vector<pid_t> descendants(pid_t parent) {
  std::vector<pid_t> found;
  std::error_code gone;
  const std::filesystem::path threads = "/proc/" + std::to_string(parent) + "/task";
  for (const auto& thread : std::filesystem::directory_iterator(threads, gone)) {
    std::ifstream children(thread.path() / "children");
    for (pid_t child = 0; children >> child;) {
      found.push_back(child);
      for (const pid_t further : descendants(child)) found.push_back(further);
    }
  }
  return found;
}

PhotoScore score_pictures(const std::filesystem::path& folder,
                          const std::function<bool(const Grid&)>& counts) {
  std::ifstream labels(folder / "labels.tsv");
  PhotoScore score;
  for (std::string name, text, rest; labels >> name >> text && std::getline(labels, rest);) {
    if (std::ranges::count(rest, '\t') == 2)
      text = rest.substr(rest.rfind('\t') + 1);  // The clues alone.
    if (text.empty() || !counts(Grid::parse(text))) continue;
    const Grid grid = Grid::parse(text);
    ++score.photos;
    try {
      const Book book = read_book(read_file(folder / name));
      if (book.grids() == std::vector<AnyGrid>{grid}) {
        ++score.right;
        score.right_but_doubtful += is_doubtful(book.entries[0]);
      }
      for (const Entry& entry : book.entries) {
        score.wrong_but_sure += entry.grid != grid && !is_doubtful(entry);
      }
    } catch (const InputError&) {
      continue;  // No grid was found.
    }
  }
  return score;
}

PhotoScore score_started_photos() {
  return score_pictures(source_path("../shared/started-photos"),
                        [](const Grid& grid) { return hash_of(canonical_form(grid))[0] < 112; });
}

PhotoScore score_photos(bool kept_out) {
  return score_pictures(source_path("../shared/photos"), [&](const Grid& grid) {
    return (hash_of(canonical_form(grid))[0] < 144) == kept_out;
  });
}

}  // namespace kopi::test
