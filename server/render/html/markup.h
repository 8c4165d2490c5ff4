#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/match/match.h"
#include "core/puzzle/origin.h"
#include "render/words/phrases.h"
#include "store/timestamp.h"

// The small pieces of the evidence report. Every function returns HTML.
namespace kopi::render::html {

// Text from outside the program, for use between tags. It cannot become markup, and its writing
// direction cannot spill into the sentence around it.
std::string user_text(std::string_view text);

// A document, up to its body.
std::string opening(std::string_view title, std::string_view policy);

// As in 2026-03-01 09:30 UTC.
std::string moment(Timestamp time);

std::string badge(MatchKind kind);

// As in "page 12"; empty for a lone picture.
std::string place(std::uint64_t line, const Part& part);
// Empty unless some cells are doubtful.
std::string doubt_warning(const Origin& origin);

// One entry of a <dl>; both arguments are HTML.
std::string fact(std::string_view name, std::string_view value);

}  // namespace kopi::render::html
