#include "catalog/check/provenance.h"

namespace kopi {

void Provenance::add(const Puzzle& puzzle, std::span<const Puzzle* const> compared) {
  const Description& about = puzzle.about;
  if (about.published) stated.add(*about.published);
  if (about.first_received_at) first_received.add(*about.first_received_at);
  if (puzzle.id != 0) received.add(puzzle.received_at);
  const auto was_changed = [](const Puzzle* one) {
    return !changes_of_origin(one->about, one->history).empty();
  };
  changed += was_changed(&puzzle) || std::ranges::any_of(compared, was_changed) ? 1 : 0;
  if (!about.author || std::ranges::count(authors, *about.author) != 0) return;
  more_authors = authors.size() == kMostAuthors;
  if (!more_authors) authors.push_back(*about.author);
}

}  // namespace kopi
