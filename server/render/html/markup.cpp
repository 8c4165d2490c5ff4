#include "render/html/markup.h"

#include <fmt/format.h>

#include "render/html/frame.h"
#include "render/words/kinds.h"
#include "render/words/reading.h"

namespace kopi::render::html {

std::string user_text(std::string_view text) {
  std::string html = "<bdi>";
  for (const char c : text) {
    if (c == '<') {
      html += "&lt;";
    } else if (c == '>') {
      html += "&gt;";
    } else if (c == '&') {
      html += "&amp;";
    } else if (c == '"') {
      html += "&quot;";
    } else if (static_cast<unsigned char>(c) < ' ' && c != '\t' && c != '\n' && c != '\r') {
      html += "&#xFFFD;";
    } else {
      html += c;
    }
  }
  return html + "</bdi>";
}

std::string opening(std::string_view title, std::string_view policy) {
  return fmt::format(kOpening, title, policy, kStyle);
}

std::string moment(Timestamp time) {
  const std::string text = rfc3339(time);
  return fmt::format("{} {}&nbsp;UTC", text.substr(0, 10), text.substr(11, 5));
}

std::string badge(MatchKind kind) {
  return fmt::format(R"(<span class="badge {}">{}</span>)", name_of(kind), words_of(kind).label);
}

std::string place(std::uint64_t line, const Part& part) {
  const std::string words = place_words(line, part);
  return part.file.empty() && part.sheet.empty() ? words : user_text(words);
}

std::string doubt_warning(const Origin& origin) {
  std::string html;
  if (origin.is_doubtful()) {
    html = fmt::format(R"(<span class="doubtful"><b>Doubtful:</b> {} may be misread</span>)",
                       doubtful_cells(origin));
  }
  if (origin.corrected.empty()) return html;
  return html + fmt::format(R"(<span class="doubtful"><b>Corrected:</b> a person changed {} after )"
                            "the reading</span>",
                            counted(origin.corrected.size(), "cell", "cells"));
}

std::string fact(std::string_view name, std::string_view value) {
  return fmt::format("<dt>{}</dt><dd>{}</dd>", name, value);
}

}  // namespace kopi::render::html
