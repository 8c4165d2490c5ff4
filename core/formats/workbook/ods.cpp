// OpenDocument: all sheets in one part, with runs of equal cells and rows written once.

#include <algorithm>
#include <utility>
#include <vector>

#include "core/formats/workbook/workbook.h"
#include "core/formats/workbook/xml_stream.h"
#include "core/text/text.h"

namespace kopi {
namespace {

std::uint64_t repeat_count(const XmlStream& xml, std::string_view attribute) {
  return std::clamp<std::uint64_t>(parse_number(xml.attribute(attribute)).value_or(1), 1, 1 << 30);
}

// The paragraphs of a cell, without its comments and drawings.
std::optional<std::string> read_paragraphs(XmlStream& xml) {
  std::string text;
  bool first = true;
  for (const int cell = xml.depth(); xml.next_in(cell);) {
    if (!xml.text().empty()) {
      if (xml.depth() > cell) append_bounded(text, xml.text());
    } else if (xml.depth() == cell + 1 && !xml.at("p")) {
      xml.skip();
    } else if (xml.at("s")) {
      append_bounded(text, std::string(std::min<std::uint64_t>(repeat_count(xml, "c"), 4096), ' '));
    } else if (xml.at("tab") || xml.at("line-break") ||
               (xml.at("p") && !std::exchange(first, false))) {
      append_bounded(text, xml.at("tab") ? "\t" : "\n");
    }
  }
  return first ? std::nullopt : std::optional(text);
}

// As much of `day`, such as 2024-03-01, as the cell shows. "Mar-24" is stored as 1 March, which
// nobody typed.
std::string shown_part_of(const std::string& day, std::string_view shown) {
  std::vector<std::uint64_t> numbers;
  int letters = 0;
  bool has_month = false;
  for (std::size_t at = 0; at < shown.size(); ++at) {
    // A name has three letters or more, in any alphabet. The signs for year and month are longer.
    const auto byte = static_cast<unsigned char>(shown[at]);
    if (byte < 0x80 || byte >= 0xC0)
      letters = is_letter(shown[at]) || (byte >= 0xC3 && byte < 0xE0) ? letters + 1 : 0;
    has_month |= letters >= 3;
    if (!is_digit(shown[at])) continue;
    if (at == 0 || !is_digit(shown[at - 1])) numbers.push_back(0);
    numbers.back() = numbers.back() * 10 + (shown[at] - '0');
  }
  const auto take = [&](std::size_t from, std::size_t length) {
    const auto found =
        std::ranges::find(numbers, parse_number(day.substr(from, length)).value_or(0));
    if (found == numbers.end()) return false;
    numbers.erase(found);
    return true;
  };
  if (day.size() != 10 || !(take(0, 4) || take(2, 2))) return day;
  if (!has_month && !take(5, 2)) return numbers.empty() ? day.substr(0, 4) : day;
  return numbers.empty() ? day.substr(0, 7) : day;
}

std::string read_ods_cell(XmlStream& xml) {
  std::string number = shown_number(xml.attribute("value"));
  const std::string date(xml.attribute("date-value").substr(0, 10));
  const bool is_unworked = !xml.attribute("formula").empty() && xml.attribute("value-type").empty();
  const std::optional<std::string> shown = read_paragraphs(xml);
  if (!date.empty()) return shown_part_of(date, shown.value_or(""));
  if (number.empty()) return shown.value_or(std::string(is_unworked ? kUnworkedFormula : ""));
  if (!shown) return number;
  // A format may hide a digit, or put zeros in front of a number.
  if (number.size() == 1 && is_empty_field(*shown)) return {};
  std::string digits = *shown;
  std::erase_if(digits, [](char c) { return c == ' ' || c == '-'; });
  const bool is_padded = digits.size() >= 3 && all_digits(number) && digits.ends_with(number) &&
                         digits.find_first_not_of('0') >= digits.size() - number.size();
  return is_padded ? digits : number;
}

// A copy of another workbook's sheet, which is kept for the formulas that point to it.
bool is_link_cache(std::string_view name) {
  return name.starts_with('\'') && contains(name, "'#");
}

class Ods final : public Workbook {
 public:
  explicit Ods(ZipFile& zip) : xml_(zip, "content.xml") {}

  std::optional<std::string> next_sheet() override {
    do {
      if (!xml_.next_in(0)) return std::nullopt;
    } while (!xml_.at("table") || xml_.depth() != kSheetDepth ||
             is_link_cache(xml_.attribute("name")));
    if (++sheets_ > kMaxFiles) throw LimitError("the workbook is over the limit of 100000 sheets");
    line_ = 1;
    columns_ = {};
    merged_.clear();
    next_column_ = 0;
    return std::string(xml_.attribute("name"));
  }

  std::optional<WorkbookRow> next_row() override {
    do {
      if (!xml_.next_in(kSheetDepth)) return std::nullopt;
      if (xml_.at("shapes")) xml_.skip();
      if (!xml_.at("table-column")) continue;
      const std::uint64_t count = repeat_count(xml_, "number-columns-repeated");
      columns_.set(next_column_, count, {}, is_format(xml_.attribute("default-cell-style-name")));
      next_column_ += count;
    } while (!xml_.at("table-row"));
    WorkbookRow row;
    row.line = line_;
    line_ += row.repeats = repeat_count(xml_, "number-rows-repeated");
    WorkbookRow unstyled;
    std::uint64_t column = 0;
    for (const int element = xml_.depth(); xml_.next_in(element);) {
      if (!xml_.at("table-cell") && !xml_.at("covered-table-cell")) continue;
      const std::uint64_t count = repeat_count(xml_, "number-columns-repeated");
      const bool has_format = is_format(xml_.attribute("style-name"));
      unstyled.set(column, count, {}, xml_.attribute("style-name").empty());
      add_merged({row.line, column, repeat_count(xml_, "number-rows-spanned"),
                  repeat_count(xml_, "number-columns-spanned")});
      row.set(column, count, read_ods_cell(xml_), has_format);
      column += count;
    }
    row.formatted |= unstyled.formatted & columns_.formatted;
    return row;
  }

 private:
  static constexpr int kSheetDepth = 4;  // In document-content, body and spreadsheet.

  static bool is_format(std::string_view style) { return !style.empty() && style != "Default"; }

  XmlStream xml_;
  std::size_t sheets_ = 0;
  std::uint64_t line_ = 1;
  WorkbookRow columns_;  // For the formats that cells without a style of their own have.
  std::uint64_t next_column_ = 0;
};

}  // namespace

std::unique_ptr<Workbook> open_ods(ZipFile& zip) {
  if (const std::string manifest = "META-INF/manifest.xml"; zip.find(manifest) != nullptr) {
    for (XmlStream xml(zip, manifest); xml.next_in(0);) {
      if (xml.at("encryption-data"))
        throw InputError("the workbook is locked with a password; save it without one");
    }
  }
  return std::make_unique<Ods>(zip);
}

}  // namespace kopi
