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
enum class DateShown : std::uint8_t { kNone, kMonth, kDay };

DateShown date_shown_by(std::string_view code) {
  std::string letters;
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (contains("\\_*", code[at])) {
      ++at;
    } else if (contains("\"[", code[at])) {
      at = std::min(code.find(code[at] == '[' ? ']' : '"', at + 1), code.size());
    } else {
      letters += static_cast<char>(code[at] | 0x20);
    }
  }
  return contains(letters, 'd')   ? DateShown::kDay
         : contains(letters, 'y') ? DateShown::kMonth
                                  : DateShown::kNone;
}

DateShown date_shown_by_built_in(std::uint64_t id) {
  if (id == 17) return DateShown::kMonth;
  const bool day = (id >= 14 && id <= 16) || id == 22 || (id >= 27 && id <= 31) || id == 36 ||
                   (id >= 50 && id <= 58);
  return day ? DateShown::kDay : DateShown::kNone;
}

// From 0, for a reference such as "AB12".
std::uint64_t column_of(std::string_view reference) {
  std::uint64_t column = 0;
  for (const char c : reference.substr(0, 4)) {
    if (is_letter(c)) column = column * 26 + (c | 0x20) - 'a' + 1;
  }
  return column - 1;
}

class Xlsx final : public Workbook {
 public:
  explicit Xlsx(ZipFile& zip) : zip_(zip) {
    std::map<std::string, std::string, std::less<>> parts;
    std::string strings;
    std::string styles;
    for (XmlStream xml(zip, "xl/_rels/workbook.xml.rels"); xml.next_in(0);) {
      if (!xml.at("Relationship")) continue;
      const std::string target(xml.attribute("Target").substr(0, 256));
      const std::string part = target.starts_with('/') ? target.substr(1) : "xl/" + target;
      const std::string_view type = xml.attribute("Type");
      if (type.ends_with("/worksheet")) parts.emplace(xml.attribute("Id").substr(0, 256), part);
      if (type.ends_with("/sharedStrings")) strings = part;
      if (type.ends_with("/styles")) styles = part;
      check_part_count(parts.size(), kMaxFiles, "sheets");
    }
    for (XmlStream xml(zip, "xl/workbook.xml"); xml.next_in(0);) {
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
    if (!opened_.insert(part).second)
      throw InputError("the workbook is damaged: two sheets are one");
    sheet_ = std::make_unique<XmlStream>(zip_, part);
    line_ = 0;
    return name;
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
      row.set(column++, 1, read_cell(xml, style.date), style.bordered);
    }
    return row;
  }

 private:
  struct Style {
    DateShown date = DateShown::kNone;
    bool bordered = false;
  };

  void read_styles(const std::string& part) {
    std::map<std::uint64_t, DateShown> own;
    for (XmlStream xml(zip_, part); xml.next_in(0);) {
      if (!xml.at("numFmts") && !xml.at("cellXfs")) continue;
      for (const int list = xml.depth(); xml.next_in(list);) {
        if (!xml.at("numFmt") && !xml.at("xf")) continue;
        const std::uint64_t id = parse_number(xml.attribute("numFmtId")).value_or(0);
        if (xml.at("numFmt")) {
          own[id] = date_shown_by(xml.attribute("formatCode"));
        } else {
          styles_.push_back({own.contains(id) ? own[id] : date_shown_by_built_in(id),
                             parse_number(xml.attribute("borderId")).value_or(0) != 0});
        }
        check_part_count(own.size() + styles_.size(), 1'000'000, "styles");
      }
    }
  }

  std::string read_cell(XmlStream& xml, DateShown date) const {
    const std::string type(xml.attribute("t"));
    std::string value;
    std::optional<std::string> formula;
    for (const int cell = xml.depth(); xml.next_in(cell);) {
      if (xml.at("is")) {
        value = read_string(xml);
      } else if (xml.at("v")) {
        value = xml.take_text();
      } else if (xml.at("f")) {
        formula = xml.take_text();
      }
    }
    // A formula that was never worked out must not pass for a blank.
    if (value.empty()) return formula && type != "str" ? '=' + *formula : "";
    if (type == "s") return strings_.at(value);
    if (type == "b") return value == "0" ? "FALSE" : "TRUE";
    if (type == "d") return value.substr(0, date == DateShown::kMonth ? 7 : 10);
    return type.empty() || type == "n" ? number_text(value, date) : value;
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
    return fmt::format("{}-{:02}-{:02}", static_cast<int>(day.year()),
                       static_cast<unsigned>(day.month()), static_cast<unsigned>(day.day()))
        .substr(0, date == DateShown::kMonth ? 7 : 10);
  }

  ZipFile& zip_;
  bool from_1904_ = false;
  std::deque<std::pair<std::string, std::string>> sheets_;  // Name and part.
  std::set<std::string> opened_;
  std::vector<Style> styles_;
  SharedStrings strings_;
  std::unique_ptr<XmlStream> sheet_;
  std::uint64_t line_ = 0;
};

}  // namespace

std::unique_ptr<Workbook> open_xlsx(ZipFile& zip) {
  return std::make_unique<Xlsx>(zip);
}

}  // namespace kopi
