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

void ProvedDates::add(const Puzzle& puzzle, const Puzzle& oldest,
                      std::span<const Puzzle* const> partners) {
  std::optional<Timestamp> earliest = oldest.sealed_at;
  for (const Puzzle* one : partners) {
    if (one->sealed_at && (!earliest || one->sealed_at < earliest)) earliest = one->sealed_at;
  }
  broken += oldest.breaks_seal || std::ranges::any_of(partners, &Puzzle::breaks_seal) ? 1 : 0;
  if (!earliest) return;
  sealed.add(*earliest);
  first += puzzle.about.published && *earliest < puzzle.about.published->start() ? 1 : 0;
}

}  // namespace kopi
