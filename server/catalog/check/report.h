#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "catalog/check/faults.h"
#include "catalog/check/kind_counts.h"
#include "catalog/check/sources.h"
#include "catalog/requests.h"
#include "catalog/results.h"
#include "core/receipt/receipt.h"
#include "core/support/bytes.h"
#include "store/desk_tables.h"
#include "store/records.h"

namespace kopi {

// A puzzle of the file with stored matches.
struct Finding {
  static constexpr std::size_t kMaxMatches = 10;

  Puzzle puzzle;
  std::uint64_t total = 0;
  // The strongest, and last the strong one that was published first if they lack it. Never empty.
  std::vector<Match> matches;
  std::optional<NearNotes> near;  // `unsearched` is in the overview instead.

  bool weak() const { return matches.front().strength.weak(); }
};

// A member of a class that occurs more than once in the file.
struct Repeat {
  Digest hash{};
  std::uint64_t index = 0;  // In its group, from 0.
  std::uint64_t group_size = 0;
  Puzzle puzzle;
  Puzzle first;          // The group's first member.
  Operations transform;  // From `first` to `puzzle`.
  Strength strength;

  MatchKind kind() const {
    return transform.empty() ? MatchKind::kIdentical : MatchKind::kEquivalent;
  }
};

// A puzzle's best near match among the earlier puzzles of the file.
struct Related {
  Puzzle puzzle;
  Puzzle to;
  Explanation explanation;  // From `puzzle` to `to`.
  Strength strength;
};

// A pair with a decision. If that excuses it, the rest of the report leaves it out.
struct DecidedPair {
  ReviewId review = 0;
  Puzzle puzzle;
  Match match;
  Decision decision;
};

struct FaultyPuzzle {
  Puzzle puzzle;
  FaultKind kind = FaultKind::kBreaksRules;
};

struct Fingerprint {
  std::string name;  // Without the folders that lead to the input.
  Digest sha256{};
};

// A file or folder that was read to be compared with.
struct ReadFile {
  std::string name;
  ReadNotes notes;
};

struct Overview {
  std::optional<std::string> name;
  Description about;           // As stated for the file as a whole.
  bool is_collection = false;  // Then the digest is that of its grids, one a line.
  bool alone = false;          // It was compared with nothing but itself.
  std::vector<Source> sources;
  std::vector<DecidedPair> decided;

  std::uint64_t puzzles = 0;
  std::uint64_t classes = 0;
  std::uint64_t others = 0;  // Puzzles that are not classic 9x9 grids.
  KindCounts summary;        // The findings, each under the kind of its strongest match.
  KindCounts strong;         // Those of them that are not weak.
  std::uint64_t groups = 0;
  KindCounts related;
  std::uint64_t strong_within = 0;  // The puzzles with a strong match earlier in the file.
  std::vector<Notice> incomplete;   // What was not read, on either side, or not searched.
  ReadNotes notes;
  bool has_pages = false;        // Some of its puzzles stand on a page or in a picture.
  std::vector<Puzzle> doubtful;  // The first ReadNotes::kMaxListed, matched or not.
  std::vector<Puzzle> corrected;

  // With options.near() only.
  std::array<std::uint64_t, 4> solutions{};  // The file's puzzles, by Solutions.
  std::vector<FaultyPuzzle> faults;          // The first ReadNotes::kMaxListed.
  std::uint64_t fault_count = 0;
  std::vector<std::string> unsearched;  // As in NearNotes.
  bool ranking_cut_short = false;
  bool search_cut_short = false;

  std::string version;
  Timestamp checked_at = 0;
  Digest input_sha256{};
  SearchOptions options;
  ReadOptions read;
  std::vector<std::string> arguments;  // The files and folders that were checked.
  std::vector<Fingerprint> files;      // All that they hold.
  bool include_own = false;
  std::vector<Batch> left_out;  // The imports of the file itself.
  // The collections are files read just for this check, so ids and times of receipt mean nothing.
  bool against_files = false;
  std::vector<ReadFile> against;  // Those files and folders.
  Corrections against_corrections;
  std::vector<Fingerprint> other_files;  // All that they hold.
  std::vector<Collection> collections;   // Those that were searched.
  std::uint64_t searched_puzzles = 0;    // In them and, unless some were chosen, in none.
};

// The result of checking a file. Its lists can be far larger than memory, so they are explained
// as they are visited, in file order, from the state of the database that the check saw. Each can
// be visited more than once. One thread at a time; it holds a database connection, and must not
// outlive its Catalog.
class Report {
 public:
  virtual ~Report() = default;

  virtual const Overview& overview() const = 0;
  virtual void visit_findings(const std::function<void(const Finding&)>& visit) = 0;
  // Quicker: `write` may be called on any thread, and `out` gets what it wrote in order.
  virtual void write_findings(const std::function<void(const Finding&, const ByteSink&)>& write,
                              const ByteSink& out) {
    visit_findings([&](const Finding& finding) { write(finding, out); });
  }
  // Group by group, in the order of their first members, which are visited too.
  virtual void visit_repeats(const std::function<void(const Repeat&)>& visit) = 0;
  virtual void visit_related(const std::function<void(const Related&)>& visit) = 0;
  // Of a stored puzzle, if a seal vouches for it. Not during a visit.
  virtual std::optional<Receipt> receipt(PuzzleId id) = 0;

  // From now on each list has at most so many items: the strongest, or the first
  // repeats. The overview stays as it is, and a group may be left unfinished.
  virtual void keep_strongest(std::size_t most) = 0;
};

}  // namespace kopi
