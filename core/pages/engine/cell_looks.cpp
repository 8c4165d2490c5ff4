#include "core/pages/engine/cell_looks.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <iterator>
#include <numeric>
#include <opencv2/imgproc.hpp>
#include <utility>

#include "core/pages/engine/markings.h"
#include "core/pages/engine/upright.h"

namespace kopi::pages {
namespace {

constexpr int kPatchSide = 48;
const cv::Rect kMiddle(10, 10, 28, 28);
constexpr float kInset = 0.1;  // Of a cell, to keep clear of its lines.
// Of each digit, in the middle of a dozen typefaces.
constexpr std::array<float, 10> kUprightSlants{0,     -0.08, 0.06, 0, 0.04,
                                               -0.07, -0.04, 0.13, 0, -0.04};

cv::Mat3b patch_of(const cv::Mat& pixels, const Lattice& lattice, int place, int blending) {
  const Lattice cell = lattice.part(place / lattice.rows(), place % lattice.rows(), 1, 1);
  std::vector<cv::Point2f> from{cell.at(kInset, kInset), cell.at(kInset, 1 - kInset),
                                cell.at(1 - kInset, kInset)};
  cv::Rect part = cv::boundingRect(cell.corners()) & cv::Rect({}, pixels.size());
  if (part.empty()) part = {0, 0, 1, 1};
  for (cv::Point2f& corner : from) corner -= cv::Point2f(part.tl());
  cv::Mat patch;
  if (is_level(from[0], from[1]) && is_plumb(from[0], from[2])) {
    const cv::Point2f drift = cv::Point2f(from[2].x - from[0].x, from[1].y - from[0].y) / 2;
    patch = sample_upright(pixels(part), from[0] + drift, cv::Point2f(from[1].x, from[2].y) + drift,
                           kPatchSide, blending);
  } else {
    const std::vector<cv::Point2f> to{{0, 0}, {kPatchSide - 1, 0}, {0, kPatchSide - 1}};
    cv::warpAffine(pixels(part), patch, cv::getAffineTransform(to, from), {kPatchSide, kPatchSide},
                   blending | cv::WARP_INVERSE_MAP, cv::BORDER_REPLICATE);
  }
  if (patch.channels() == 1) cv::cvtColor(patch, patch, cv::COLOR_GRAY2RGB);
  return patch;
}

// The median of a sample of its pixels.
cv::Vec3f paper_of(const cv::Mat3b& patch) {
  std::vector<cv::Vec3b> pixels;
  for (int y = 0; y < kPatchSide; y += 4) {
    for (int x = 0; x < kPatchSide; x += 4) pixels.push_back(patch(y, x));
  }
  const auto middle = pixels.begin() + std::ssize(pixels) / 2;
  std::ranges::nth_element(pixels, middle, {}, [](cv::Vec3b pixel) { return pixel[1]; });
  return *middle;
}

// How its paper differs from the likest of its corners. Heavy lines may reach into the others.
cv::Vec3f disc_of(const cv::Mat3b& patch, const cv::Vec3f& paper) {
  const auto at = [&](int y, int x) { return paper - cv::Vec3f(patch(y, x)); };
  constexpr int kLast = kPatchSide - 1;
  const std::array steps{at(0, 0), at(0, kLast), at(kLast, 0), at(kLast, kLast)};
  return std::ranges::min(steps, {}, [](const cv::Vec3f& step) { return cv::norm(step); });
}

// The blot with the most ink in the middle, and sizable fragments that are not of a line.
cv::Mat1b glyph_in(const cv::Mat1b& inked) {
  cv::Mat1i labels, boxes;
  cv::Mat centres;
  std::vector<int> central(cv::connectedComponentsWithStats(inked, labels, boxes, centres));
  for (const int label : labels(kMiddle)) central[label] += label > 0;
  const auto main = static_cast<int>(std::ranges::max_element(central) - central.begin());
  cv::Mat1b glyph = labels == main;
  for (int label = 1; label < boxes.rows; ++label) {
    const cv::Rect box(boxes(label, 0), boxes(label, 1), boxes(label, 2), boxes(label, 3));
    const bool is_inside = (box & cv::Rect(1, 1, kPatchSide - 2, kPatchSide - 2)) == box;
    if (is_inside && 10 * boxes(label, cv::CC_STAT_AREA) > boxes(main, cv::CC_STAT_AREA))
      glyph |= labels == label;
  }
  return glyph;
}

// How far each pixel is from the paper, with 255 for the furthest in the middle.
cv::Mat1b strength_of(const cv::Mat3b& patch, const cv::Vec3f& paper) {
  cv::Mat3b difference;
  cv::absdiff(patch, cv::Scalar(paper), difference);
  cv::Mat1b strength;
  cv::cvtColor(difference, strength, cv::COLOR_RGB2GRAY);
  return strength * (255 / (cv::norm(strength(kMiddle), cv::NORM_INF) + 1));
}

// Takes unblended pixels, since a thin stroke has few that are of its own colour.
void measure_ink(const cv::Mat3b& patch, CellLook& look) {
  const cv::Scalar ink = cv::mean(patch(kMiddle), strength_of(patch, look.paper)(kMiddle) > 200);
  look.ink = cv::Vec3d(ink[0], ink[1], ink[2]);
}

void measure_shape(const cv::Mat3b& patch, CellLook& look) {
  const cv::Mat1b strength = strength_of(patch, look.paper);
  cv::Mat1b rim = strength > 25;
  rim(cv::Rect(1, 1, kPatchSide - 2, kPatchSide - 2)) = 0;
  look.is_crossed = cv::countNonZero(rim) > 0;
  look.is_half_lit = cv::countNonZero(rim) > kPatchSide;
  cv::Mat1b glyph = glyph_in(strength > 90);
  look.height = std::log(cv::boundingRect(glyph).height + 1.0F);

  cv::dilate(glyph, glyph, {});
  cv::Mat1f cover, across, down;
  cv::Mat(strength & glyph).convertTo(cover, CV_32F, 1.0 / 255);
  cv::Sobel(cover, across, CV_32F, 1, 0);
  cv::Sobel(cover, down, CV_32F, 0, 1);
  cv::magnitude(across, down, across);
  const cv::Moments mass = cv::moments(cover);
  look.weight = static_cast<float>(std::log((mass.m00 + 1) / (cv::sum(across)[0] + 1)));
  look.slant = static_cast<float>(-mass.mu11 / (mass.mu02 + 1)) - kUprightSlants[look.digit];
  const cv::Point2d centre = cv::Point2d(mass.m10, mass.m01) / (mass.m00 + 1e-6);
  cv::getRectSubPix(cover, cover.size(), centre, look.shape);
  cv::blur(look.shape, look.shape, {3, 3});
  cv::normalize(look.shape, look.shape);
}

// Whether many cells have the very same paper, as no light would leave them. JPEG ripples it a
// little, and the white of a small screenshot more.
bool has_flat_paper(const std::vector<CellLook>& cells) {
  int like_the_last = 0;
  std::ptrdiff_t most_alike = 0;
  for (int cell = 0; cell < std::ssize(cells); ++cell) {
    const CellLook& one = cells[cell];
    like_the_last += one.lightness() > 251 || (cell > 0 && one.paper == cells[cell - 1].paper);
    most_alike = std::max(most_alike, std::ranges::count(cells, one.paper, &CellLook::paper));
  }
  return 4 * std::max<std::ptrdiff_t>(like_the_last, most_alike) > std::ssize(cells);
}

// A shadow darkens ink as it does paper, and more cells than one.
void even_the_light(std::vector<CellLook>& cells, int side) {
  cv::Mat3f light(side, side);
  std::ranges::transform(cells, light.begin(), &CellLook::paper);
  cv::dilate(light, light, {});
  for (int cell = 0; cell < std::ssize(cells); ++cell) {
    CellLook& look = cells[cell];
    if (look.contrast() < 0) continue;
    for (int channel = 0; channel < 3; ++channel) {
      look.ink[channel] *= 230 / (look.paper[channel] + 1);
      look.paper[channel] *= 230 / (light(cell)[channel] + 1);
    }
  }
}

using Traits = cv::Vec<float, 6>;
constexpr int kWeight = 3, kHeight = 4;
constexpr std::array<float, Traits::channels> kGaps{26,   22,   22,
                                                    0.16, 0.13, 0.1};  // Between styles.

std::vector<Traits> traits_of(const GridLook& look) {
  std::vector<Traits> traits(look.cells.size());
  std::ranges::transform(look.cells, traits.begin(), [](const CellLook& one) {
    return Traits(cv::sum(one.ink)[0] / 3, one.tint()[0], one.tint()[1], one.weight, one.height,
                  one.slant);
  });
  return traits;
}

// Whether the values lie at two levels, as they do not if focus or light changes across a photo.
bool has_a_step(std::vector<float> values) {
  std::ranges::sort(values);
  const float range = values.back() - values.front();
  return std::ranges::adjacent_find(
             values, [&](float a, float b) { return 2 * (b - a) > range; }) != values.end();
}

// Digits differ in weight and height, so only two of a kind can show that there are two levels.
// Each cell's trait is moved to the level that it is of.
void level_out(std::vector<Traits>& all, const CellGroups& kinds, int trait, float gap,
               bool is_flat, const std::function<bool(int)>& is_spoilt) {
  const auto ends_of = [&](std::vector<int> kind) {
    const int first = kind[0];
    std::erase_if(kind, is_spoilt);
    if (kind.empty()) kind = {first};
    std::vector<float> own(kind.size());
    std::ranges::transform(kind, own.begin(), [&](int cell) { return all[cell][trait]; });
    const auto [low, high] = std::ranges::minmax(own);
    return is_flat || has_a_step(own) ? std::pair(low, high)
                                      : std::pair((low + high) / 2, (low + high) / 2);
  };
  std::vector<float> lows, highs, values;
  for (const std::vector<int>& kind : kinds) {
    const auto [low, high] = ends_of(kind);
    for (const int cell : kind) values.push_back(all[cell][trait]);
    if (high - low < gap) continue;
    lows.push_back(low);
    highs.push_back(high);
  }
  const float lower = quantile(lows, 0.5), higher = quantile(highs, 0.5);
  const float usual = quantile(values, 0.5);
  for (const std::vector<int>& kind : kinds) {
    const auto [low, high] = ends_of(kind);
    const bool is_split = high - low >= gap;
    // Where few kinds have both levels, the others are all of the usual one.
    const float whole = lows.size() > 2 ? (low + high) / 2 : usual;
    for (const int cell : kind) {
      const float value = is_split ? all[cell][trait] : whole;
      all[cell][trait] = 2 * value < (is_split ? low + high : lower + higher) ? lower : higher;
    }
  }
}

// Each group is a chain of cells that are near to one another.
CellGroups chained(std::vector<int> cells, const std::function<bool(int, int)>& are_near) {
  CellGroups groups;
  while (!cells.empty()) {
    std::vector<int>& group = groups.emplace_back(1, cells.back());
    cells.pop_back();
    for (std::size_t next = 0; next < group.size(); ++next) {
      const auto near = std::partition(cells.begin(), cells.end(),
                                       [&](int cell) { return !are_near(cell, group[next]); });
      group.insert(group.end(), near, cells.end());
      cells.erase(near, cells.end());
    }
  }
  return groups;
}

}  // namespace

GridLook look_at(const Picture& picture, const Lattice& lattice, const GridChances& chances) {
  const int side = lattice.rows(), count = side * side;
  GridLook look{std::vector<CellLook>(count)};
  std::vector<cv::Vec3f> discs(count);  // How a cell's middle differs from its corners.
  std::vector<cv::Mat3b> patches(count);
  for (int cell = 0; cell < count; ++cell) {
    patches[cell] = patch_of(picture.original(), lattice, cell, cv::INTER_NEAREST);
    look.cells[cell].paper = paper_of(patches[cell]);
    discs[cell] = disc_of(patches[cell], look.cells[cell].paper);
  }
  look.is_flat = has_flat_paper(look.cells);
  // Shading draws the crossings aside, which would change the sizes of digits.
  const Lattice even = look.is_flat ? lattice.evened() : lattice;
  std::vector<float> weights;
  for (int cell = 0; cell < count; ++cell) {
    const CellChances& chance = chances[cell];
    CellLook& one = look.cells[cell];
    const int digit = chance.likeliest_digit();
    if (chance[0] + chance[kOtherMarks] < 0.5 ||
        chance[digit] > (look.is_flat ? 0.05 : 0.1) + 4 * (chance[0] + chance.small_print)) {
      one.digit = digit;
    }
    if (chance[0] - chance.pencilled + chance.small_print > 0.97) continue;
    measure_ink(patches[cell], one);
    measure_shape(patch_of(picture.original(), even, cell, cv::INTER_LINEAR), one);
    weights.push_back(one.weight);
  }
  // Sobel's sum is 16 for each pixel of a stroke's length.
  const double stroke = 16 * std::exp(quantile(weights, 0.5)) / kPatchSide;
  look.is_coarse = stroke * (1 - 2 * kInset) * cv::norm(lattice.rightward()) < 2.4;
  if (!look.is_flat) {
    even_the_light(look.cells, side);
  } else if (std::ranges::count_if(
                 discs, [](const cv::Vec3f& disc) { return cv::norm(disc) > 12; }) > 2L * side) {
    // Clues on discs are as if on shaded cells, whatever is behind the discs.
    const cv::Vec3f ground = look.cells[0].paper - discs[0];
    for (int cell = 0; cell < count; ++cell) look.cells[cell].paper = ground + discs[cell];
  }
  return look;
}

std::vector<float> distances_from(const GridLook& look, const std::vector<int>& sample) {
  const std::vector<Traits> all = traits_of(look);
  Traits middle, unit(5, 3, 3, 0.04, 0.035, 0);  // Perspective slants print too.
  for (int trait = 0; trait <= kHeight; ++trait) {
    std::vector<float> values(sample.size());
    std::ranges::transform(sample, values.begin(), [&](int cell) { return all[cell][trait]; });
    middle[trait] = quantile(values, 0.5);
    unit[trait] =
        1 / std::max(unit[trait], 0.75F * (quantile(values, 0.75) - quantile(values, 0.25)));
  }
  std::vector<float> distances(all.size());
  std::ranges::transform(all, distances.begin(), [&](const Traits& one) {
    Traits away = (one - middle).mul(unit);
    // A stain, or a break in a hairline, spoils these two.
    for (const int trait : {kWeight, kHeight}) away[trait] = std::clamp(away[trait], -8.0F, 8.0F);
    return cv::norm(away);
  });
  return distances;
}

CellGroups by_style(const GridLook& look, const std::vector<int>& cells) {
  std::vector<Traits> all = traits_of(look);
  const auto are_akin = [&](int a, int b) { return look.cells[a].digit == look.cells[b].digit; };
  // A gap must also stand out from the scatter within a style, which the nearer pairs show.
  Traits gaps = Traits(kGaps.data()) * (look.is_flat ? 1 : 1.7);
  if (look.is_coarse) {
    gaps[0] = 70;
    gaps[kWeight] = 0.3;
  }
  for (int trait = 0; trait < Traits::channels; ++trait) {
    std::vector<float> steps;
    for (const int a : cells) {
      for (const int b : cells) {
        if (a < b && are_akin(a, b)) steps.push_back(std::abs(all[a][trait] - all[b][trait]));
      }
    }
    gaps[trait] = std::max(gaps[trait], 6 * quantile(steps, 0.2));
  }
  const auto share_a_colour = [&](int a, int b) {
    const Traits step = all[a] - all[b];
    return std::hypot(step[0] / gaps[0], step[1] / gaps[1], step[2] / gaps[2]) < 1;
  };
  const auto share_a_size = [&](int a, int b) {
    return all[a][kWeight] == all[b][kWeight] && all[a][kHeight] == all[b][kHeight];
  };
  // What crosses most cells is their own frame, and the same in each.
  const auto is_crossed = [&](int cell) { return look.is_flat && look.cells[cell].is_crossed; };
  const bool are_framed = 2 * std::ranges::count_if(cells, is_crossed) > std::ssize(cells);
  const auto is_spoilt = [&](int cell) { return !are_framed && is_crossed(cell); };
  CellGroups styles;
  for (const std::vector<int>& colour : chained(cells, share_a_colour)) {
    for (const int trait : {kWeight, kHeight})
      level_out(all, chained(colour, are_akin), trait, gaps[trait], look.is_flat, is_spoilt);
    std::ranges::move(chained(colour, share_a_size), std::back_inserter(styles));
  }
  return styles;
}

std::vector<std::pair<float, std::vector<int>>> faint_styles(const GridLook& look,
                                                             const std::vector<int>& cells) {
  const std::vector<Traits> all = traits_of(look);
  const CellGroups kinds =
      chained(cells, [&](int a, int b) { return look.cells[a].digit == look.cells[b].digit; });
  std::vector<std::pair<float, std::vector<int>>> styles(2UL * Traits::channels);
  for (int end = 0; end < std::ssize(styles); ++end) {
    const auto reach = [&](int cell) {
      return all[cell][end / 2] / kGaps[end / 2] * (end % 2 == 0 ? 1.0F : -1.0F);
    };
    auto& [clarity, style] = styles[end];
    std::vector<float> lags, leads;
    for (const std::vector<int>& kind : kinds) {
      const int first = std::ranges::max(kind, {}, reach);
      leads.push_back(reach(first));
      for (const int cell : kind) {
        const CellLook &one = look.cells[cell], &model = look.cells[first];
        if (one.shape.dot(model.shape) > 0.98 && cv::norm(one.tint() - model.tint()) < 14) {
          style.push_back(cell);
        } else {
          lags.push_back(reach(first) - reach(cell));
        }
      }
    }
    clarity = quantile(lags, 0.25);
    // A digit may be in the other style alone. Its size cannot show that, as each has its own.
    const float least = quantile(leads, 0.5) - 0.65F * quantile(lags, 0.5);
    if (end / 2 != kWeight && end / 2 != kHeight)
      std::erase_if(style, [&](int cell) { return reach(cell) < least; });
  }
  return styles;
}

CellGroups by_paper(const GridLook& look) {
  std::vector<int> cells(look.cells.size());
  std::iota(cells.begin(), cells.end(), 0);
  const auto has_a_near_miss = [&](const CellLook& one) {
    return std::ranges::any_of(look.cells, [&](const CellLook& other) {
      return one.paper != other.paper && cv::norm(one.paper - other.paper) < 4;
    });
  };
  const bool is_exact = std::ranges::none_of(look.cells, has_a_near_miss);
  const double gap = !look.is_flat ? 8 : is_exact ? 1 : 5;
  return chained(cells, [&](int a, int b) {
    // JPEG keeps lightness better than hue.
    const cv::Vec3f step = look.cells[a].paper - look.cells[b].paper;
    return std::abs(step.dot({0.3, 0.59, 0.11})) + cv::norm(step) / 4 < gap;
  });
}

}  // namespace kopi::pages
