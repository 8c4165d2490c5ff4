#include "catalog/search/shortfalls.h"

#include <fmt/format.h>

namespace kopi {

std::vector<Notice> shortfalls_of(const NearNotes& notes, std::uint64_t undecided) {
  std::vector<Notice> notices;
  notices.reserve(notes.unsearched.size());
  for (const std::string& name : notes.unsearched) {
    notices.push_back(
        {{"index_missing",
          fmt::format(
              "{} an index, so changed copies may have been missed there; whoever runs kopi "
              "can reindex it, as a server does by itself after an upgrade",
              name.empty() ? "the puzzles in no collection lack"
                           : fmt::format("the collection “{}” lacks", name))}});
  }
  if (notes.search_cut_short.value_or(false))
    notices.push_back({{"search_cut_short", kSearchCutShort}});
  if (notes.ranking_cut_short) {
    notices.push_back(
        {{"ranking_cut_short",
          "so many puzzles share one solution that only some of them were compared, "
          "and a closer one may exist; fewer puzzles at a time are compared further"}});
  }
  if (undecided != 0) {
    notices.push_back({{"solver_gave_up",
                        fmt::format("the solver gave up on {} {}, for which no match by solution "
                                    "was looked for",
                                    undecided, undecided == 1 ? "puzzle" : "puzzles")}});
  }
  return notices;
}

}  // namespace kopi
