// Office Open XML: a part for each sheet, whose cells point into shared lists of strings and
// styles.

#include <fmt/format.h>

#include <charconv>
#include <chrono>
#include <deque>
#include <map>
#include <set>
#include <utility>

#include "core/formats/workbook/workbook.h"
#include "core/formats/workbook/xml_stream.h"
#include "core/text/text.h"

namespace kopi {
namespace {

void check_part_count(std::size_t count, std::size_t limit, const char* what) {
  if (count > limit)
    throw LimitError(fmt::format("the workbook is over the limit of {} {}", limit, what));
}

// The text of a string element, without its phonetic guide.
std::string read_string(XmlStream& xml) {
  std::string text;
  for (const int element = xml.depth(); xml.next_in(element);) {
    if (xml.at("rPh")) {
      xml.skip();
    } else if (xml.at("t")) {
      append_bounded(text, xml.take_text());
    }
  }
  // Control characters are written as _x000D_, and the underscore that would start one as _x005F_.
  std::string plain;
  for (std::string_view rest = text; !rest.empty();) {
    unsigned char code = 0;
    const bool escape = rest.starts_with("_x00") && rest.size() >= 7 && rest[6] == '_' &&
                        std::from_chars(&rest[4], &rest[6], code, 16).ptr == &rest[6] &&
                        code < 0x80;
    plain += escape ? static_cast<char>(code) : rest[0];
    rest.remove_prefix(escape ? 7 : 1);
  }
  return plain;
}

// A ledger's strings are most of it, so all but the latest wait on disk.
class SharedStrings {
 public:
  void add(std::string_view text) {
    check_part_count(ends_.size(), 20'000'000, "strings");
    if (latest_.size() > 4 * kMaxRowBytes) {
      if (!file_) file_ = File::temporary();
      file_->write(latest_);
      on_disk_ += std::exchange(latest_, {}).size();
    }
    latest_ += text;
    ends_.push_back(on_disk_ + latest_.size());
  }

  std::string at(std::string_view number) const {
    const std::uint64_t index = parse_number(number).value_or(ends_.size());
    if (index >= ends_.size())
      throw InputError("the workbook is damaged: a cell's text is missing");
    const std::uint64_t begin = index == 0 ? 0 : ends_[index - 1];
    if (!file_ || begin >= on_disk_) return latest_.substr(begin - on_disk_, ends_[index] - begin);
    std::string text(ends_[index] - begin, '\0');
    file_->read_at(begin, text);
    return text;
  }

 private:
  std::deque<std::uint64_t> ends_;
  std::optional<File> file_;
  std::uint64_t on_disk_ = 0;
  std::string latest_;
};

// How much of a date a number format shows. "Mar-24" is stored as 1 March, which nobody typed.
enum class DateShown : std::uint8_t { kNone, kYear, kMonth, kDay, kDayUnlessFirst };

struct NumberFormat {
  DateShown date = DateShown::kNone;
  bool hides_numbers = false;
  bool hides_text = false;
  std::size_t least_digits = 0;  // To which zeros in front fill a number.
};

// A code has up to four sections: for positive numbers, negative ones, zero and text.
NumberFormat parse_number_format(std::string_view code) {
  std::vector<std::string> sections(1);  // Without what they show as it is.
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (contains("\\_*", code[at])) {
      ++at;
    } else if (contains("\"[", code[at])) {
      at = std::min(code.find(code[at] == '[' ? ']' : '"', at + 1), code.size());
    } else if (code[at] == ';') {
      sections.emplace_back();
    } else {
      sections.back() += code[at];
    }
  }
  const std::string first = lowercase(sections[0]);
  const bool has_condition = contains(code, "[=") || contains(code, "[<") || contains(code, "[>");
  const bool is_white = lowercase(code).starts_with("[white]");
  return {
      contains(first, 'd')    ? DateShown::kDay
      : !contains(first, 'y') ? DateShown::kNone
      : contains(first, 'm')  ? DateShown::kMonth
                              : DateShown::kYear,
      !code.empty() && !has_condition && (is_white || first.find_first_of("0#?@g") == first.npos),
      sections.size() == 4 && !contains(sections[3], '@'),
      static_cast<std::size_t>(
          std::ranges::count(first.substr(0, first.find_first_of(".e")), '0'))};
}

NumberFormat built_in_format(std::uint64_t id) {
  if (id == 17) return {DateShown::kMonth};
  // These show a day in some East Asian languages, and only the month in others.
  if (id == 27 || id == 34 || id == 36 || id == 50 || id == 52 || id == 55 || id == 57)
    return {DateShown::kDayUnlessFirst};
  const bool day = (id >= 14 && id <= 16) || id == 22 || (id >= 28 && id <= 31) || id == 35 ||
                   (id >= 51 && id <= 58);
  return {day ? DateShown::kDay : DateShown::kNone};
}

// `day` is as in 2024-03-01.
std::string shown_date(const std::string& day, DateShown shown) {
  const bool month = shown == DateShown::kMonth ||
                     (shown == DateShown::kDayUnlessFirst && day.substr(0, 10).ends_with("-01"));
  return day.substr(0, shown == DateShown::kYear ? 4 : month ? 7 : 10);
}

// From 0, for a reference such as "AB12".
std::uint64_t column_of(std::string_view reference) {
  std::uint64_t column = 0;
  for (const char c : reference.substr(0, 4)) {
    if (is_letter(c)) column = column * 26 + (c | 0x20) - 'a' + 1;
  }
  return column - 1;
}

std::string colour_of(const XmlStream& xml) {
  const std::string_view rgb = xml.attribute("rgb").substr(0, 8);
  if (rgb.size() >= 6) return std::string(rgb.substr(rgb.size() - 6));
  const std::string name = fmt::format("{:.3}/{:.3}/{:.6}", xml.attribute("theme"),
                                       xml.attribute("indexed"), xml.attribute("tint"));
  return is_one_of(name, {"0//", "/1/", "/9/"})         ? kPaperColour
         : is_one_of(name, {"//", "1//", "/0/", "/8/"}) ? TextLook().colour
                                                        : name;
}

class Xlsx final : public Workbook {
 public:
  Xlsx(ZipFile& zip, const std::string& main_part) : zip_(zip) {
    std::map<std::string, std::string, std::less<>> parts;
    std::string strings;
    std::string styles;
    for (const auto& [id, type, part] : relationships_of(zip, main_part)) {
      if (type == "worksheet") parts.emplace(id, part);
      if (type == "sharedStrings") strings = part;
      if (type == "styles") styles = part;
    }
    if (parts.empty()) throw InputError("the workbook is damaged: it lacks its list of sheets");
    for (XmlStream xml(zip, main_part); xml.next_in(0);) {
      if (xml.at("calcPr"))
        is_unworked_ = is_one_of(xml.attribute("fullCalcOnLoad"), {"1", "true"});
      if (xml.at("workbookPr")) from_1904_ |= is_one_of(xml.attribute("date1904"), {"1", "true"});
      const auto part = xml.at("sheet") ? parts.find(xml.attribute("id")) : parts.end();
      if (part == parts.end()) continue;
      sheets_.emplace_back(printable_name(xml.attribute("name")), part->second);
      parts.erase(part);
    }
    if (zip.find(styles) != nullptr) read_styles(styles);
    if (zip.find(strings) == nullptr) return;
    for (XmlStream xml(zip, strings); xml.next_in(0);) {
      if (xml.at("si")) strings_.add(read_string(xml));
    }
  }

  std::optional<std::string> next_sheet() override {
    if (sheets_.empty()) return std::nullopt;
    const auto [name, part] = sheets_.front();
    sheets_.pop_front();
    if (!opened_.insert(lowercase(part)).second)
      throw InputError("the workbook is damaged: two sheets are one");
    sheet_ = std::make_unique<XmlStream>(zip_, part);
    line_ = 0;
    unsurveyed_ = part;
    merged_.clear();
    return name;
  }

  // They are listed after the rows, so only a sheet of drawn grids pays for reading it twice.
  std::span<const MergedCell> merged_cells() override {
    if (unsurveyed_.empty()) return merged_;
    const auto line_of = [](std::string_view cell) {
      return parse_number(cell.substr(std::min(cell.find_first_of("0123456789"), cell.size())))
          .value_or(0);
    };
    for (XmlStream xml(zip_, std::exchange(unsurveyed_, {})); xml.next_in(0);) {
      if (!xml.at("mergeCell")) continue;
      const std::vector<std::string_view> ends = split_words(xml.attribute("ref"), ":");
      if (ends.size() != 2) continue;
      add_merged({line_of(ends[0]), column_of(ends[0]), line_of(ends[1]) - line_of(ends[0]) + 1,
                  column_of(ends[1]) - column_of(ends[0]) + 1});
    }
    std::ranges::sort(merged_, {}, &MergedCell::line);
    return merged_;
  }

  std::optional<WorkbookRow> next_row() override {
    XmlStream& xml = *sheet_;
    do {
      if (!xml.next_in(0)) return std::nullopt;
    } while (!xml.at("row") || xml.depth() != 3);
    WorkbookRow row;
    row.line = line_ = parse_number(xml.attribute("r")).value_or(line_ + 1);
    std::uint64_t column = 0;
    for (const int element = xml.depth(); xml.next_in(element);) {
      if (!xml.at("c")) continue;
      if (!xml.attribute("r").empty()) column = column_of(xml.attribute("r"));
      const std::uint64_t number = parse_number(xml.attribute("s")).value_or(0);
      const Style style = number < styles_.size() ? styles_[number] : Style();
      row.set(column++, 1, read_cell(xml, style), style.bordered, style.ink);
    }
    return row;
  }

 private:
  struct Style : NumberFormat {
    bool bordered = false;
    char ink = 0;
  };

  void read_styles(const std::string& part) {
    std::map<std::uint64_t, NumberFormat> own;
    std::vector<TextLook> fonts;
    std::vector<std::string> fills;
    for (XmlStream xml(zip_, part); xml.next_in(0);) {
      if (!xml.at("numFmts") && !xml.at("fonts") && !xml.at("fills") && !xml.at("cellXfs"))
        continue;
      const auto number = [&](const char* name) {
        return parse_number(xml.attribute(name)).value_or(0);
      };
      for (const int list = xml.depth(); xml.next_in(list);) {
        if (xml.at("font")) fonts.emplace_back();
        if (xml.at("color") && !fonts.empty()) fonts.back().colour = colour_of(xml);
        if (!fonts.empty()) fonts.back().take_weight(xml);
        if (xml.at("fill")) fills.emplace_back();
        if (xml.at("patternFill") && !fills.empty() &&
            is_one_of(xml.attribute("patternType"), {"", "none"})) {
          fills.back() = kPaperColour;
          xml.skip();
        } else if (xml.at("fgColor") && !fills.empty()) {
          fills.back() = colour_of(xml);
        }
        if (xml.at("numFmt"))
          own[number("numFmtId")] = parse_number_format(xml.attribute("formatCode"));
        if (xml.at("xf")) {
          const std::uint64_t id = number("numFmtId"), font = number("fontId"),
                              fill = number("fillId");
          const TextLook look = font < fonts.size() ? fonts[font] : TextLook();
          Style style{own.contains(id) ? own[id] : built_in_format(id), number("borderId") != 0,
                      ink_of(look)};
          const bool is_unseen =
              look.colour == (fill != 0 && fill < fills.size() ? fills[fill] : kPaperColour);
          style.hides_numbers |= is_unseen;
          style.hides_text |= is_unseen;
          styles_.push_back(style);
        }
        check_part_count(own.size() + styles_.size() + fonts.size() + fills.size(), 1'000'000,
                         "styles");
      }
    }
  }

  std::string read_cell(XmlStream& xml, const Style& style) const {
    const std::string type(xml.attribute("t"));
    std::string value;
    bool is_formula = false;
    for (const int cell = xml.depth(); xml.next_in(cell);) {
      if (xml.at("is")) {
        value = read_string(xml);
      } else if (xml.at("v")) {
        value = xml.take_text();
      } else if (xml.at("f")) {
        is_formula = true;
      }
    }
    const bool is_number = type.empty() || type == "n";
    // Programs that cannot work a formula out store nothing for it, or 0. Neither is a blank.
    if (is_formula && (value.empty() ? type != "str" : is_unworked_ && is_number && value == "0"))
      return std::string(kUnworkedFormula);
    if (value.empty()) return {};
    if (type == "b") return value == "0" ? "FALSE" : "TRUE";
    if (type == "d") return shown_date(value, style.date);
    value = type == "s" ? strings_.at(value) : is_number ? number_text(value, style.date) : value;
    // A digit that does not show is an answer, not a clue.
    if (value.size() == 1 && is_digit(value[0]) && style.date == DateShown::kNone &&
        (is_number ? style.hides_numbers : style.hides_text))
      return {};
    // With fewer, a format such as "00" would spoil the cell of a grid.
    if (is_number && style.least_digits >= 3 && all_digits(value) &&
        value.size() < style.least_digits)
      value.insert(0, style.least_digits - value.size(), '0');
    return value;
  }

  std::string number_text(const std::string& value, DateShown date) const {
    using namespace std::chrono;
    double serial = 0;
    std::from_chars(value.data(), value.data() + value.size(), serial);
    // Excel's days before March 1900 are off by one, and no puzzle is that old.
    if (date == DateShown::kNone || !(serial > 60 && serial < 2'900'000))
      return shown_number(value);
    const sys_days start = from_1904_ ? 1904y / 1 / 1 : 1899y / 12 / 30;
    const year_month_day day = start + days(static_cast<int>(serial));
    return shown_date(
        fmt::format("{}-{:02}-{:02}", static_cast<int>(day.year()),
                    static_cast<unsigned>(day.month()), static_cast<unsigned>(day.day())),
        date);
  }

  ZipFile& zip_;
  bool from_1904_ = false;
  bool is_unworked_ = false;  // Its writer left the formulas to the spreadsheet that opens it.
  std::string unsurveyed_;    // The current sheet's part, until its merged cells are known.
  std::deque<std::pair<std::string, std::string>> sheets_;  // Name and part.
  std::set<std::string> opened_;
  std::vector<Style> styles_;
  SharedStrings strings_;
  std::unique_ptr<XmlStream> sheet_;
  std::uint64_t line_ = 0;
};

}  // namespace

std::unique_ptr<Workbook> open_xlsx(ZipFile& zip, const std::string& main_part) {
  return std::make_unique<Xlsx>(zip, main_part);
}

}  // namespace kopi
