#include "catalog/validation.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/formats/metadata/metadata_builder.h"
#include "core/text/text.h"

namespace kopi {

void check_description(const Description& about, std::size_t text_length) {
  const auto check = [&](const std::optional<std::string>& text, const char* field) {
    if (text) check_text(*text, text_length, {.field = field});
  };
  check(about.title, "title");
  check(about.author, "author");
  check(about.source, "source");
  check_detail_count(about.details);
  for (const auto& [name, value] : about.details) {
    check(name, "details");
    check(value, "details");
  }
}

void check_detail_count(const Details& details) {
  // More could not be imported again.
  if (details.size() <= MetadataBuilder::kMaxDetails) return;
  throw LimitError(
      fmt::format("over the limit of {} details for a puzzle", MetadataBuilder::kMaxDetails),
      {.field = "details"});
}

void check_collection_name(const std::string& name, std::size_t text_length, const char* field) {
  const Place place{.field = field};
  check_text(name, text_length, place);
  if (trimmed(name).empty()) throw InputError("a collection needs a name", place);
  // Clients resolve these in a path, so such a collection could never be asked for.
  if (name == "." || name == "..") throw InputError("a name cannot be . or ..", place);
  if (std::any_of(name.begin(), name.end(), [](unsigned char c) { return c < ' ' || c == 0x7f; })) {
    throw InputError("a name cannot hold control characters", place);
  }
}

void check_lookup_text(const std::string& text, const char* field) {
  check_text(text, text.size(), {.field = field});
}

void check_page(const Page& page) {
  if (page.limit < 1 || page.limit > Page::kMaxLimit) {
    throw InputError(fmt::format("must be from 1 to {}", Page::kMaxLimit), {.field = "limit"});
  }
}

}  // namespace kopi
