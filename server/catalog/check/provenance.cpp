#include "catalog/check/provenance.h"

#include "core/formats/metadata/fields.h"
#include "core/text/dates.h"
#include "core/text/text.h"

namespace kopi {

std::optional<std::string> stated_date(const Description& about) {
  if (about.published) return about.published;
  for (const auto& [name, value] : about.details) {
    if (role_of(name) != Role::kDate && lowercase(name) != "year") continue;
    if (std::optional<std::string> date = read_year_or_month(value)) return date;
  }
  return std::nullopt;
}

void Provenance::add(const Description& about, const std::optional<Receipt>& receipt) {
  if (const std::optional<std::string> date = stated_date(about)) stated.add(*date);
  if (about.first_received_at) first_received.add(*about.first_received_at);
  if (receipt) received.add(receipt->at);
  if (receipt && receipt->origin_changed) ++changed;
  if (!about.author || std::ranges::count(authors, *about.author) != 0) return;
  more_authors = authors.size() == kMostAuthors;
  if (!more_authors) authors.push_back(*about.author);
}

}  // namespace kopi
