#include "render/words/reading.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "core/support/base64.h"
#include "render/words/phrases.h"

namespace kopi::render {
namespace {

// As in "pages 1, 5-7 of a.pdf", for pages of one file.
std::string page_ranges(std::span<const Part> pages) {
  std::string text = pages.size() == 1 ? "page " : "pages ";
  for (std::size_t first = 0, last = 0; first < pages.size(); first = ++last) {
    while (last + 1 < pages.size() && pages[last + 1].page == pages[last].page + 1) ++last;
    text += fmt::format("{}{}", first == 0 ? "" : ", ", pages[first].page);
    if (last > first) text += fmt::format("-{}", pages[last].page);
  }
  return pages[0].file.empty() ? text : text + " of " + pages[0].file;
}

}  // namespace

std::string as_flag(const Advice& advice) {
  std::string flag = "--" + advice.option;
  std::ranges::replace(flag, '_', '-');
  return advice.value.empty() || advice.value == "true" ? flag : flag + ' ' + advice.value;
}

std::string as_parameter(const Advice& advice) {
  return advice.value.empty() ? '`' + advice.option + '`' : advice.option + '=' + advice.value;
}

std::string place_words(std::uint64_t line, const Part& part) {
  return Place{.line = line, .part = part}.text();
}

std::string doubtful_cells(const Origin& origin) {
  std::string text;
  if (!origin.doubtful) return text;
  for (const auto& [row, column] : *origin.doubtful) {
    text += fmt::format("{}r{}c{}", text.empty() ? "" : ", ", row + 1, column + 1);
  }
  return text;
}

std::string corrected_cells(const Origin& origin) {
  const auto digit = [](int value) { return value == 0 ? "blank" : std::to_string(value); };
  std::string text;
  for (const auto& [cell, from, to] : origin.corrected) {
    text += fmt::format("{}r{}c{} from {} to {}", text.empty() ? "" : ", ", cell.row + 1,
                        cell.column + 1, digit(from), digit(to));
  }
  return text;
}

std::vector<Notice> page_notes(const ReadNotes& notes) {
  std::vector<Notice> clauses;
  if (notes.doubtful_grids > 0) {
    clauses.push_back({{"doubtful_grids", counted(notes.doubtful_grids, "grid was", "grids were") +
                                              " doubtful, and may have been misread"}});
  }
  for (std::span<const Part> rest = notes.pages_without_grid; !rest.empty();) {
    const auto is_elsewhere = [&](const Part& page) { return page.file != rest[0].file; };
    const std::size_t count = std::ranges::find_if(rest, is_elsewhere) - rest.begin();
    clauses.push_back(
        {{"pages_without_grid", "no grid was found on " + page_ranges(rest.first(count))}});
    rest = rest.subspan(count);
  }
  return clauses;
}

std::vector<std::string> note_lines(const ReadNotes& notes, Spelling spelling) {
  std::vector<std::string> lines;
  lines.reserve(notes.notices.size() + notes.skipped.size() + 1);
  for (const Notice& notice : notes.notices) lines.push_back(notice.text(spelling));
  for (const Skipped& skipped : notes.skipped) {
    lines.push_back(
        fmt::format("skipped {}: {}", place_words(skipped.line, skipped.part), skipped.cause));
  }
  if (notes.skipped_total > notes.skipped.size())
    lines.push_back(
        fmt::format("skipped {} more", number(notes.skipped_total - notes.skipped.size())));
  return lines;
}

std::vector<Notice> against_notices(const Overview& overview) {
  std::vector<Notice> all;
  for (const auto& [name, notes] : overview.against) {
    std::vector<Notice> own = notes.notices;
    for (Notice& notice : page_notes(notes)) own.push_back(std::move(notice));
    for (const auto& [line, cause, part] : notes.skipped)
      own.push_back({{"skipped", "skipped: " + cause}, line, part});
    if (const std::uint64_t more = notes.skipped_total - notes.skipped.size(); more > 0)
      own.push_back({{"skipped", fmt::format("skipped {} more", number(more))}});
    for (Notice& notice : own) {
      if (notice.part.file.empty()) notice.part.file = name;
      all.push_back(std::move(notice));
    }
  }
  return all;
}

std::vector<std::string> page_caveats(const ReadNotes& notes) {
  std::vector<std::string> sentences;
  for (const Notice& notice : page_notes(notes)) sentences.push_back(sentence(notice.message));
  return sentences;
}

std::vector<std::string> reading_caveats(const Overview& overview) {
  std::vector<std::string> sentences = page_caveats(overview.notes);
  for (const auto& [name, notes] : overview.against) {
    for (const Notice& notice : page_notes(notes))
      sentences.push_back(fmt::format("In “{}”, {}.", name, notice.message));
  }
  return sentences;
}

std::string crop_url(const std::string& jpeg) {
  return "data:image/jpeg;base64," + to_base64(jpeg);
}

Description with_origin_as_details(const Puzzle& puzzle) {
  Description about = puzzle.about;
  const auto add = [&details = about.details](std::string name, const std::string& value) {
    if (value.empty()) return;
    while (std::ranges::count(details, name, &Details::value_type::first) > 0) name += '_';
    details.emplace_back(std::move(name), value);
  };
  const Part& part = puzzle.origin.part;
  add("file", part.file);
  add("page", part.page == 0 ? "" : std::to_string(part.page));
  add("sheet", part.sheet);
  add("doubtful", doubtful_cells(puzzle.origin));
  return about;
}

}  // namespace kopi::render
