#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "core/formats/write/export.h"
#include "core/puzzle/description.h"
#include "core/puzzle/origin.h"

// A puzzle's description and origin as databases hold them. What is empty is held as nothing, and
// text that cannot be read back throws StoreError.
namespace kopi {

// The names of a description's fields, which are also those of its columns and in its history.
inline constexpr std::array<std::string_view, 6> kFieldNames{
    "title", "author", "source", "published", "first_received_at", "details"};
using FieldTexts = std::array<std::optional<std::string>, kFieldNames.size()>;

FieldTexts texts_of(const Description& about);
Description description_of(FieldTexts texts);
std::optional<Date> decode_date(std::optional<std::string_view> text);

// Undoes encode_details().
Details decode_details(std::string_view json);

// {"file": "a.pdf", "page": 3, "doubtful": [[1, 9]], "corrected": [[2, 4, 0, 7]]}, with rows and
// columns from 1, and without what does not apply.
std::optional<std::string> encode_origin(const Origin& origin);
Origin decode_origin(std::optional<std::string_view> json);

// The words by which a puzzle is found, with a space between.
std::optional<std::string> stored_words(const Description& about);

}  // namespace kopi
