#include "core/pages/engine/line_tracing.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include "core/pages/engine/markings.h"
#include "core/pages/engine/upright.h"

namespace kopi::pages {
namespace {

// Distances across a line are in steps, of which a cell has this many.
constexpr int kSteps = 32;
constexpr int kReach = 9;  // How far from its expected place a line is looked for.
constexpr int kFlank = 6;  // How far from a line the paper is looked for.
constexpr int kQuarters = 4;
constexpr int kLargestSide = 30;
constexpr float kFaintestLine = 1.5;  // In grey levels.

// How clearly a line runs along an edge, at each offset from -kReach to kReach.
using Profile = std::array<float, 2 * kReach + 1>;

constexpr int kMargin = kReach + 1 + kFlank;
constexpr int kSamples = 4;  // In each quarter of an edge.

// The grey at each offset from -kMargin to kMargin.
using Section = std::array<float, 2 * kMargin + 1>;

// Where a coordinate lies between two pixels.
struct Between {
  Between() = default;
  Between(float at, int size) {
    at = std::clamp(at, 0.0F, size - 1.01F);
    before = static_cast<int>(at);
    share = at - before;
  }

  float blend(float first, float second) const { return first + (second - first) * share; }

  int before = 0;
  float share = 0;
};

using Sections = std::array<Section, kQuarters>;  // Each is the sum of its quarter's samples.

float share_at(int sample) {
  return 0.14F + 0.048F * sample;
}

Sections slanted_sections(const cv::Mat1b& pixels, cv::Point2f from, cv::Point2f to,
                          cv::Point2f step) {
  Sections sections{};
  for (int sample = 0; sample < kQuarters * kSamples; ++sample) {
    const cv::Point2f middle = from + (to - from) * share_at(sample);
    for (int offset = -kMargin; offset <= kMargin; ++offset) {
      const cv::Point2f point = middle + step * offset;
      const Between x(point.x, pixels.cols), y(point.y, pixels.rows);
      const uchar *above = pixels[y.before] + x.before, *below = above + pixels.step[0];
      sections[sample / kSamples][offset + kMargin] +=
          y.blend(x.blend(above[0], above[1]), x.blend(below[0], below[1]));
    }
  }
  return sections;
}

// The same for an edge along one axis, 0 for x. Each line of pixels beside it is summed only once.
Sections upright_sections(const cv::Mat1b& pixels, int along, cv::Vec2f from, cv::Vec2f to,
                          cv::Vec2f step) {
  const int across = 1 - along;
  const std::size_t forward = pixels.step[across], aside = pixels.step[along];
  std::array<Between, 2 * kMargin + 1> offsets;
  for (int index = 0; index < std::ssize(offsets); ++index) {
    offsets[index] = {(from[across] + to[across]) / 2 + step[across] * (index - kMargin),
                      pixels.size[along]};
  }
  const auto [first, last] = std::minmax(offsets.front().before, offsets.back().before);
  std::vector<float> sums(last + 2 - first);
  Sections sections;
  for (int quarter = 0; quarter < kQuarters; ++quarter) {
    std::array<Between, kSamples> samples;
    for (int index = 0; index < kSamples; ++index) {
      samples[index] = {
          from[along] + (to[along] - from[along]) * share_at(quarter * kSamples + index),
          pixels.size[across]};
    }
    const uchar* line = pixels.data + first * aside;
    for (float& sum : sums) {
      sum = 0;
      for (const Between at : samples)
        sum += at.blend(line[at.before * forward], line[(at.before + 1) * forward]);
      line += aside;
    }
    std::ranges::transform(offsets, sections[quarter].begin(), [&, first = first](Between at) {
      return at.blend(sums[at.before - first], sums[at.before - first + 1]);
    });
  }
  return sections;
}

Sections sections_of(const cv::Mat1b& pixels, cv::Point2f from, cv::Point2f to, cv::Point2f step) {
  // A line need not be sampled as finely as a digit.
  const cv::Point2f edge = (to - from) / 3, reach = step * kMargin / 3;
  if (is_level({}, edge) && is_plumb({}, reach)) return upright_sections(pixels, 0, from, to, step);
  if (is_plumb({}, edge) && is_level({}, reach)) return upright_sections(pixels, 1, from, to, step);
  return slanted_sections(pixels, from, to, step);
}

class LineMeter {
 public:
  LineMeter(const Picture& picture, const Lattice& lattice)
      : picture_(picture),
        level_(picture.level_for(
            std::min(cv::norm(lattice.rightward()), cv::norm(lattice.downward())), 18)),
        sign_(static_cast<float>(lattice.lines)) {}

  bool shows(cv::Point2f from, cv::Point2f to) const {
    return picture_.contains(from) && picture_.contains(from + (to - from) * 0.6F);
  }

  // A line is darker than the paper on both sides, which the border of a shadow is not. It is so in
  // every quarter of the edge, which a stroke of a digit is not. `across` is one cell long.
  Profile profile(cv::Point2f from, cv::Point2f to, cv::Point2f across) const {
    const cv::Point2f step = across * (level_.scale / kSteps);
    Profile weakest;
    weakest.fill(255);
    for (Section& grey : sections_of(level_.pixels, from * level_.scale, to * level_.scale, step)) {
      for (float& sum : grey) sum *= sign_ / kSamples;
      const auto paper = [&](int at, int way) {
        return std::max(std::max(grey[at + 2 * way], grey[at + 4 * way]), grey[at + kFlank * way]);
      };
      std::array<float, 2 * kReach + 3> ridges{};
      for (int at = kFlank; at < kFlank + std::ssize(ridges); ++at)
        ridges[at - kFlank] = std::min(paper(at, -1), paper(at, 1)) - grey[at];
      for (int index = 0; index <= 2 * kReach; ++index) {
        const float slanted = 0.8F * std::max(ridges[index], ridges[index + 2]);
        weakest[index] =
            std::min(weakest[index], std::max(std::max(ridges[index + 1], slanted), 0.0F));
      }
    }
    return weakest;
  }

  std::vector<Profile> profiles(const Lattice& lattice, int row) const {
    std::vector<Profile> result;
    result.reserve(lattice.columns());
    for (int column = 0; column < lattice.columns(); ++column) {
      result.push_back(profile(lattice.nodes(row, column), lattice.nodes(row, column + 1),
                               step_down(lattice, row, column)));
    }
    return result;
  }

  static cv::Point2f step_down(const Lattice& lattice, int row, int column) {
    const int top = std::clamp(row - 2, 0, std::max(0, lattice.rows() - 3));
    const int bottom = std::min(top + 3, lattice.rows());
    return (lattice.nodes(bottom, column) - lattice.nodes(top, column)) / (bottom - top);
  }

 private:
  const Picture& picture_;
  const Picture::Level& level_;
  float sign_;
};

// The index into each profile that follows the clearest line with the fewest jumps (Viterbi).
std::vector<int> best_path(const std::vector<Profile>& profiles, float faint) {
  constexpr int kWidth = 2 * kReach + 1;
  std::vector<std::array<int, kWidth>> came_from(profiles.size());
  Profile score{};
  for (std::size_t edge = 0; edge < profiles.size(); ++edge) {
    const Profile before = score;
    for (int at = 0; at < kWidth; ++at) {
      score[at] = -1e9;
      for (int last = std::max(0, at - 3); last <= std::min(kWidth - 1, at + 3); ++last) {
        const float carried = before[last] - 0.06F * (at - last) * (at - last);
        if (carried <= score[at]) continue;
        score[at] = carried;
        came_from[edge][at] = last;
      }
      score[at] += std::log1p(profiles[edge][at] / faint) - 0.004F * (at - kReach) * (at - kReach);
    }
  }
  std::vector<int> path(profiles.size());
  int at = std::max_element(score.begin(), score.end()) - score.begin();
  for (std::size_t edge = path.size(); edge-- > 0; at = came_from[edge][at]) path[edge] = at;
  return path;
}

class Growth {
 public:
  Growth(const Picture& picture, Lattice cell) : meter_(picture, cell), lattice_(std::move(cell)) {}

  Lattice run() {
    fit_all();
    if (faint_ < kFaintestLine) return lattice_;
    // A side that failed is tried again, since a longer side has more lines to judge by.
    for (int attempt = 0; attempt < 3 && add_ring(); ++attempt) {
      do {
        if (lattice_.nodes.total() <= 25) fit_all();
      } while (add_ring());
      if (std::min(lattice_.rows(), lattice_.columns()) < 2) break;
      settle();
    }
    return lattice_;
  }

 private:
  // Moves a row of crossings onto its line, and gives the strength of each edge.
  std::vector<float> fit_row(Lattice& lattice, int row) const {
    const std::vector<Profile> profiles = meter_.profiles(lattice, row);
    const std::vector<int> path = best_path(profiles, std::max(faint_, kFaintestLine));
    const int edges = lattice.columns();
    std::vector<float> strengths;
    for (int column = 0; column <= edges; ++column) {
      const float offset =
          (path[std::max(column - 1, 0)] + path[std::min(column, edges - 1)]) / 2.0F;
      lattice.nodes(row, column) +=
          LineMeter::step_down(lattice, row, column) * ((offset - kReach) / kSteps);
      if (column < edges) strengths.push_back(profiles[column][path[column]]);
    }
    return strengths;
  }

  // Gives how well the lattice now lies on lines: their mean strength, on a logarithmic scale.
  float fit_all() {
    std::vector<float> strengths;
    for (int side = 0; side < 4; ++side) {
      for (int row = 0; side < 2 && row <= lattice_.rows(); ++row) {
        for (const float strength : fit_row(lattice_, row)) strengths.push_back(strength);
      }
      lattice_ = lattice_.turned();
    }
    faint_ = quantile(strengths, 0.25);
    float sum = 0;
    for (const float strength : strengths) sum += std::log1p(strength);
    return sum / strengths.size();
  }

  // Crossings stray where lines are faint or missing, so the fit starts afresh from an even
  // lattice. Paper that is much bent is better served by the points as they grew.
  void settle() {
    const Lattice grown = lattice_;
    lattice_ = grown.evened();
    const bool strayed =
        cv::norm(grown.nodes, lattice_.nodes, cv::NORM_INF) > 0.2 * cv::norm(grown.rightward());
    if (strayed) fit_all();
    const float evenly = fit_all();
    if (!strayed) return;
    const Lattice even = std::exchange(lattice_, grown);
    if (fit_all() < 1.02 * evenly) lattice_ = even;
  }

  bool add_ring() {
    bool grew = false;
    for (int side = 0; side < 4; ++side) {
      grew |= add_row();
      lattice_ = lattice_.turned();
    }
    return grew;
  }

  bool add_row() {
    const int last = lattice_.rows(), columns = lattice_.columns();
    if (last == kLargestSide) return false;
    cv::Mat_<cv::Point2f> next(1, columns + 1);
    int shown = 0, found = 0;
    for (int column = 0; column <= columns; ++column) {
      const cv::Point2f from = lattice_.nodes(last, column);
      const int left = std::max(column - 1, 0), right = std::min(column + 1, columns);
      const cv::Point2f across =
          (lattice_.nodes(last, right) - lattice_.nodes(last, left)) / (right - left);
      cv::Point2f down;
      for (const int near : {left, column, right}) {
        down += LineMeter::step_down(lattice_, last, near) / 3;
      }
      next(column) = from + down;
      if (!meter_.shows(from, next(column))) continue;
      ++shown;
      const Profile profile = meter_.profile(from, next(column), across);
      const auto* best = std::max_element(&profile[kReach - 4], &profile[kReach + 5]);
      if (*best < std::max(kFaintestLine, 0.25F * faint_)) continue;
      ++found;
      next(column) += across * (static_cast<float>(best - &profile[kReach]) / kSteps);
    }
    if (2 * shown <= columns || found < 0.6 * shown) return false;
    cv::vconcat(lattice_.nodes, next, lattice_.nodes);
    fit_row(lattice_, last + 1);
    return true;
  }

  LineMeter meter_;
  Lattice lattice_;
  float faint_ = 0;  // The strength of the lattice's thin lines.
};

}  // namespace

Lattice grow(const Picture& picture, Lattice cell) {
  return Growth(picture, std::move(cell)).run();
}

cv::Mat1f horizontal_edge_weights(const Picture& picture, const Lattice& lattice) {
  const LineMeter meter(picture, lattice);
  cv::Mat1f weights(lattice.rows() + 1, lattice.columns());
  for (int row = 0; row <= lattice.rows(); ++row) {
    float* weight = weights[row];
    for (const Profile& profile : meter.profiles(lattice, row)) {
      *weight++ = std::accumulate(&profile[kReach - 4], &profile[kReach + 5], 0.0F);
    }
  }
  return weights;
}

}  // namespace kopi::pages
