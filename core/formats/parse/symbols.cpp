#include "core/formats/parse/symbols.h"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <array>
#include <bitset>
#include <cmath>
#include <map>
#include <utility>
#include <vector>

#include "core/formats/parse/cells.h"
#include "core/text/text.h"

namespace kopi {
namespace {

bool is_numeral(Symbol symbol) {
  return symbol <= kMaxSide;
}

bool is_latin(Symbol symbol) {
  return symbol < 0x80 && is_letter(static_cast<char>(symbol));
}

// The symbols that stand for digits, each with its value if A is 10. Others have a huge one.
std::map<Symbol, int> digits_among(std::u32string_view cells, int side) {
  std::map<Symbol, int> digits;
  for (const Symbol symbol : cells) ++digits[symbol];
  digits.erase(kBlank);
  // Only a blank can come more often than a digit. Some are digits if the grid has room for them.
  std::erase_if(digits, [&](const auto& counted) {
    const auto [symbol, count] = counted;
    return count > side && (symbol == 0 || (symbol | ' ') == 'o' || (symbol | ' ') == 'x' ||
                            (!is_numeral(symbol) && !u_isalpha(static_cast<UChar32>(symbol))));
  });
  const bool classic = side <= kSide && std::ranges::all_of(cells, is_classic_symbol);
  for (const Symbol blank : {U'\0', U'x', U'X'}) {
    if (classic || std::ssize(digits) > side) digits.erase(blank);
  }
  for (auto& [symbol, value] : digits) {
    value = static_cast<int>(is_numeral(symbol) ? symbol
                             : is_latin(symbol) ? (symbol | ' ') - 'a' + 10
                                                : kNoSymbol);
  }
  return digits;
}

}  // namespace

Symbols symbols_of(std::string_view word) {
  Symbols symbols;
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(word.data());
  for (std::size_t at = 0; at < word.size();) {
    UChar32 c = 0;
    U8_NEXT(bytes, at, word.size(), c);
    if (c > ' ' && c < 0x7F) {
      const char plain = static_cast<char>(c);
      symbols += is_digit(plain) ? c - '0' : contains("-_*", plain) ? kBlank : c;
    } else if (const double value = u_getNumericValue(c);
               value >= 0 && value <= kMaxSide && value == std::floor(value)) {
      symbols += static_cast<Symbol>(value);
    } else if (u_charType(c) != U_NON_SPACING_MARK) {
      symbols += c > ' ' && u_isgraph(c) ? c : kNoSymbol;
    }
  }
  return symbols;
}

Symbol symbol_of(std::string_view cell) {
  if (cell.empty() || cell == ".") return kBlank;
  if (cell.size() == 1 && is_digit(cell[0])) return cell[0] - '0';
  if (cell.size() > 24) return kNoSymbol;
  const std::string plain = with_plain_marks(with_plain_spaces(cell));
  std::string_view text = trimmed(plain);
  if (text.size() > 2 && text.ends_with(".0")) text.remove_suffix(2);
  const Symbols own = symbols_of(text);
  if (own.size() == 1) return own[0];
  if (own.size() == 2 && own[0] <= 2 && own[1] <= kSide && is_numeral(10 * own[0] + own[1]))
    return 10 * own[0] + own[1];
  if (own == Symbols(2, kBlank)) return kBlank;
  const std::optional<std::uint8_t> digit = read_one_cell(text);
  return !digit ? kNoSymbol : *digit == 0 ? kBlank : *digit;
}

int side_of(std::size_t cells) {
  const auto side = static_cast<int>(std::sqrt(cells));
  return side >= kMinSide && side <= kMaxSide && std::cmp_equal(side * side, cells) ? side : 0;
}

std::optional<AnyGrid> grid_of_symbols(std::u32string_view cells) {
  const int side = side_of(cells.size());
  if (side == 0 || cells.find(kNoSymbol) != cells.npos) return std::nullopt;
  std::map<Symbol, int> digits = digits_among(cells, side);
  const int from_zero = digits.contains(0) ? 1 : 0;
  const auto foreign = std::ranges::count_if(digits, [](auto d) { return !is_numeral(d.first); });
  const bool keep_values =
      std::ranges::all_of(digits, [&](auto digit) { return digit.second + from_zero <= side; });
  // One odd character among numbers is a slip.
  if (!keep_values && (foreign < 2 || std::ssize(digits) > side)) return std::nullopt;
  const bool from_a = std::ranges::all_of(
      digits, [&](auto digit) { return is_latin(digit.first) && digit.second - 9 <= side; });
  int rank = 0;
  for (auto& [symbol, value] : digits)
    value = keep_values ? value + from_zero : from_a ? value - 9 : ++rank;
  auto height = static_cast<int>(std::sqrt(side));
  while (side % height != 0) --height;
  Board board = Board::empty({height, side / height});
  std::ranges::transform(cells, board.cells.begin(), [&](Symbol cell) { return digits[cell]; });
  AnyGrid grid(std::move(board));
  if (keep_values || is_grid_or_map(grid)) return grid;
  return std::nullopt;
}

bool is_likely(const AnyGrid& grid) {
  const int side = grid.side();
  std::bitset<kMaxSide + 1> digits, rows;
  for (int cell = 0; cell < side * side; ++cell) {
    if (grid.cells()[cell] != 0) digits[grid.cells()[cell]] = rows[cell / side] = true;
  }
  const auto count = static_cast<int>(digits.count());
  return (count >= side - 1 || 4 * count > 3 * side) &&
         std::cmp_greater_equal(2 * rows.count(), side) && lines_differ(grid);
}

bool is_grid_or_map(const AnyGrid& grid) {
  return is_likely(grid) || !region_map(grid.cells()).empty();
}

std::optional<AnyGrid> likely_grid(std::u32string_view cells) {
  std::optional<AnyGrid> grid = grid_of_symbols(cells);
  return grid && is_likely(*grid) ? grid : std::nullopt;
}

std::string region_map(std::span<const std::uint8_t> labels, bool named) {
  const int side = side_of(labels.size());
  if (side == 0) return {};
  std::array<int, 256> sizes{};
  int joins = 0;
  for (int cell = 0; cell < side * side; ++cell) {
    if (++sizes[labels[cell]] > side) return {};
    joins += cell % side != 0 && labels[cell] == labels[cell - 1] ? 1 : 0;
    joins += cell >= side && labels[cell] == labels[cell - side] ? 1 : 0;
  }
  if ((!named && joins < side * (side - 1)) || std::ranges::count(sizes, side) != side) return {};
  std::string map = "/regions=";
  for (const std::uint8_t label : labels)
    map += static_cast<char>('a' + std::count(sizes.begin(), sizes.begin() + label, side));
  return map;
}

std::string region_map(std::string_view text, bool named) {
  std::vector<std::uint8_t> labels(text.begin(), text.end());
  if (std::string map = region_map(labels, named); !map.empty()) return map;
  if (text.size() < kFewestCells || text.find_first_of(" ,;|/\n") == text.npos) return {};
  const std::vector<std::string_view> words = puzzle_words(text);
  labels.clear();
  for (const std::string_view word : words) {
    if (side_of(words.size()) != 0 && word.size() == 2 && all_digits(word)) {
      labels.push_back(0x80 + parse_number(word).value_or(0));
    } else {
      labels.insert(labels.end(), word.begin(), word.end());
    }
  }
  return region_map(labels, named);
}

}  // namespace kopi
