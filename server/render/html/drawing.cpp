#include "render/html/drawing.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <set>
#include <utility>
#include <vector>

namespace kopi::render::html {
namespace {

constexpr std::array<std::pair<int, int>, 4> kDirections{{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};

// The cells of a region, an extra set or a cage.
struct Patch {
  std::vector<std::uint16_t> cells;
  int side = 0;

  bool has(int x, int y) const {
    return x >= 0 && x < side && std::ranges::binary_search(cells, y * side + x);
  }

  // Around the cells, `inset` within their edges.
  std::string outline(double inset) const {
    std::string path;
    for (const int cell : cells) {
      for (const auto& [dx, dy] : kDirections)
        path += edge(cell % side, cell / side, dx, dy, inset);
    }
    return path;
  }

  // An edge stops short at an outer corner, and runs on into an inner one.
  std::string edge(int x, int y, int dx, int dy, double inset) const {
    if (has(x + dx, y + dy)) return "";
    const auto end = [&](int ax, int ay) {
      double reach = 5 - inset;
      if (has(x + ax, y + ay)) reach = has(x + ax + dx, y + ay + dy) ? 5 + inset : 5;
      return fmt::format("{} {}", x * 10 + 5 + dx * (5 - inset) + ax * reach,
                         y * 10 + 5 + dy * (5 - inset) + ay * reach);
    };
    return 'M' + end(dy, dx) + 'L' + end(-dy, -dx);
  }

  // The first cell of each piece that hangs together.
  std::vector<int> pieces() const {
    std::vector<int> firsts;
    for (std::set<int> left(cells.begin(), cells.end()); !left.empty();) {
      for (std::vector<int> open{firsts.emplace_back(*left.begin())}; !open.empty();) {
        const int cell = open.back();
        open.pop_back();
        if (left.erase(cell) == 0) continue;
        for (const auto& [dx, dy] : kDirections) {
          if (has(cell % side + dx, cell / side + dy)) open.push_back(cell + dy * side + dx);
        }
      }
    }
    return firsts;
  }

  // Empty unless the cells are one of the two long diagonals.
  std::string diagonal() const {
    bool falls = true;
    bool rises = true;
    for (int i = 0; i < side; ++i) {
      falls = falls && has(i, i);
      rises = rises && has(side - 1 - i, i);
    }
    if (falls) return fmt::format("M0 0L{0} {0}", side * 10);
    return rises ? fmt::format("M{0} 0L0 {0}", side * 10) : "";
  }
};

// Swaps can scatter a set. Each of its pieces then gets the set's letter.
class PatchLabels {
 public:
  void add(const Patch& patch, int sum) {
    const std::vector<int> pieces = patch.pieces();
    std::string label;
    for (int count = pieces.size() > 1 ? scattered_++ : -1; count >= 0; count = count / 26 - 1)
      label.insert(label.begin(), static_cast<char>('a' + count % 26));
    if (sum != 0) label.insert(0, std::to_string(sum));
    if (label.empty()) return;
    for (const int cell : pieces) {
      std::string& text = texts_[{sum != 0, cell}];
      text += (text.empty() ? "" : " ") + label;
    }
  }

  std::string svg(int side) const {
    std::string all;
    for (const auto& [place, text] : texts_) {
      const auto [is_sum, cell] = place;
      all += fmt::format(R"(<text class="{}" x="{}.7" y="{}">{}</text>)", is_sum ? "sum" : "tag",
                         cell % side * 10 + (is_sum ? 0 : 8), cell / side * 10 + (is_sum ? 3 : 9),
                         text);
    }
    return all;
  }

 private:
  std::map<std::pair<bool, int>, std::string> texts_;
  int scattered_ = 0;
};

// Every `across`th inner line from top to bottom, and every `down`th from left to right.
std::string ruled_lines(int side, int across, int down) {
  std::string path;
  for (int i = across; i < side; i += across) path += fmt::format("M{} 0v{}", i * 10, side * 10);
  for (int i = down; i < side; i += down) path += fmt::format("M0 {}h{}", i * 10, side * 10);
  return path;
}

std::string region_lines(const Board& board, PatchLabels& labels) {
  const int side = board.side;
  if (const auto boxes = board.boxes()) {
    return fmt::format("M0 0h{0}v{0}H0z", side * 10) +
           ruled_lines(side, boxes->width, boxes->height);
  }
  std::vector<Patch> regions(side, {{}, side});
  for (int cell = 0; cell < side * side; ++cell) regions[board.regions[cell]].cells.push_back(cell);
  std::string path;
  for (const Patch& region : regions) {
    path += region.outline(0);
    labels.add(region, 0);
  }
  return path;
}

std::string rules_svg(const Board& board) {
  const int side = board.side;
  PatchLabels labels;
  const std::string regions = region_lines(board, labels);
  std::string shade;
  std::string extras;
  std::string cages;
  for (const CellGroup& group : board.groups) {
    const Patch patch{group.cells, side};
    if (group.is_cage()) {
      cages += patch.outline(1);
    } else if (const std::string line = patch.diagonal(); !line.empty()) {
      extras += line;
      continue;
    } else {
      extras += patch.outline(0.5);
      for (const int cell : group.cells) shade += cell_outline(cell, side);
    }
    labels.add(patch, group.sum);
  }
  return fmt::format(R"({}<path d="{}"/>{}{}{}{})", classed_path("shade", shade),
                     ruled_lines(side, 1, 1), classed_path("extra", extras),
                     classed_path("cage", cages), classed_path("box", regions), labels.svg(side));
}

// All the clues are one element, since a report may hold a hundred thousand drawings.
std::string clues_svg(const AnyGrid& grid) {
  const int side = grid.side();
  std::string xs;
  std::string ys;
  std::string digits;
  const auto write = [&](int digit, int x, int y, std::string_view fraction) {
    const std::string_view gap = digits.empty() ? "" : " ";
    xs += fmt::format("{}{}{}", gap, x, fraction);
    ys += fmt::format("{}{}", gap, y);
    digits += static_cast<char>('0' + digit);
  };
  for (int cell = 0; cell < side * side; ++cell) {
    const int clue = grid.cells()[cell];
    const int x = cell % side * 10;
    const int y = cell / side * 10 + 7;
    if (clue > 9) {
      write(clue / 10, x + 3, y, ".3");
      write(clue % 10, x + 6, y, ".5");
    } else if (clue > 0) {
      write(clue, x + 5, y, "");
    }
  }
  return digits.empty() ? "" : fmt::format(R"(<text x="{}" y="{}">{}</text>)", xs, ys, digits);
}

}  // namespace

std::string classed_path(std::string_view name, std::string_view path) {
  return path.empty() ? "" : fmt::format(R"(<path class="{}" d="{}"/>)", name, path);
}

std::string cell_outline(int cell, int side) {
  return fmt::format("M{} {}h10v10h-10z", cell % side * 10, cell / side * 10);
}

std::string grid_svg(const AnyGrid& grid, std::string_view name, std::string_view marks) {
  static const std::string classic_rules = rules_svg(Board::of(Grid()));
  const Board* other = grid.other();
  const bool is_dense = other != nullptr && (other->side > kSide || other->has_cages());
  return fmt::format(
      R"(<svg{0} viewBox="-1 -1 {1} {1}" role="img" aria-label="{2}">{3}{4}{5}</svg>)",
      is_dense ? R"( class="dense")" : "", grid.side() * 10 + 2, name, marks,
      other != nullptr ? rules_svg(*other) : classic_rules, clues_svg(grid));
}

}  // namespace kopi::render::html
