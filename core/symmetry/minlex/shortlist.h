#pragma once

#include "core/symmetry/minlex/path.h"
#include "core/symmetry/minlex/row.h"

// Part of the kernel: see kernel_body.h.
namespace kopi::minlex::KOPI_KERNEL {

// A way to reach the form's rows so far. Its newest row is sorted but not labelled.
struct Candidate {
  Bytes columns;
  Bytes labels;
  Path path;
};

// A solution has up to 648 symmetries, and a step writes up to six candidates before it checks.
inline constexpr std::size_t kMostCandidates = 648;
using Candidates = std::array<Candidate, kMostCandidates + 8>;

// Keeps those of the candidates offered whose row is the smallest, in order.
class Shortlist {
 public:
  explicit Shortlist(Candidate* kept) : kept_(kept) {}

  std::size_t size() const { return size_; }

  void offer_low(const SortedRow& row, Lanes labels, Path path) {
    const std::uint64_t key = low_word(row.key);
    if (key <= best_) store_low(&keep(key, labels, path).columns, row.columns);
  }

  void offer_high(const SortedRow& row, Lanes labels, Path path) {
    const std::uint64_t key = high_word(row.key);
    if (key <= best_) store_high(&keep(key, labels, path).columns, row.columns);
  }

 private:
  Candidate& keep(std::uint64_t key, Lanes labels, Path path) {
    size_ = key < best_ ? 0 : size_;
    best_ = key;
    Candidate& candidate = kept_[size_++];
    store_low(&candidate.labels, labels);
    candidate.path = path;
    return candidate;
  }

  Candidate* kept_;
  std::size_t size_ = 0;
  std::uint64_t best_ = ~std::uint64_t{0};
};

}  // namespace kopi::minlex::KOPI_KERNEL
