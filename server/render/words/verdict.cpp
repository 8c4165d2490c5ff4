#include "render/words/verdict.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "render/words/phrases.h"
#include "render/words/steps.h"

namespace kopi::render {
namespace {

using Sentences = std::vector<std::string>;

std::string paragraph(const Sentences& sentences) {
  return fmt::format("{}", fmt::join(sentences, " "));
}

// As in "all 72" and "60 of the 72".
std::string part_of(std::uint64_t count, std::uint64_t all) {
  if (count != all) return fmt::format("{} of the {}", number(count), number(all));
  return all == 1 ? "the one puzzle" : all == 2 ? "both puzzles" : "all " + number(all);
}

// "this file" or "this collection", and "that collection" or "that file".
std::string own_side(const Overview& overview) {
  return overview.is_collection ? "this collection" : "this file";
}

std::string other_side(const Overview& overview) {
  return overview.against_files ? "that file" : "that collection";
}

std::string order_words(const Source& source) {
  if (source.order.in_order < 2) return "No two of them stand in the same order in both.";
  return fmt::format(
      "The order is the same in both for {}, gaps allowed. With these puzzles shuffled at random, "
      "as many would be in order {}.",
      part_of(source.order.in_order, source.summary.total()), frequency_words(source.order.chance));
}

std::string disguise_words(const Source& source) {
  if (!source.common) return "No one rearrangement explains two of them.";
  const std::string count = part_of(source.common->count, source.summary.total());
  const Operations steps = to_operations(source.common->transform);
  if (steps.empty()) return fmt::format("No rearrangement is needed for {}.", count);
  return fmt::format("One and the same rearrangement explains {}: {}.", count,
                     transform_text(steps));
}

std::string day_of(Timestamp time) {
  return rfc3339(time).substr(0, 10);
}

std::string first_words(const Source& source, const Overview& overview) {
  const std::uint64_t all = source.summary.total();
  const auto& [file, collection, unknown] = source.first;
  Sentences sentences;
  const auto add = [&](std::uint64_t count, std::string_view side) {
    if (count == 0) return;
    sentences.push_back(fmt::format("By the stated dates, {} was published first for {}.", side,
                                    part_of(count, all)));
  };
  add(file, own_side(overview));
  add(collection, other_side(overview));
  if (unknown == 0) return paragraph(sentences);
  sentences.push_back(fmt::format("Unknown for {}: a date is not stated, or the two dates overlap.",
                                  part_of(unknown, all)));
  const DateRange<Date>& stated = source.in_file.stated;
  if (!overview.against_files && stated.count == all &&
      source.in_source.received.latest < stated.earliest.start()) {
    sentences.push_back(fmt::format("But kopi recorded the matches before the stated date of {}.",
                                    own_side(overview)));
  }
  return paragraph(sentences);
}

std::string provenance_words(const Provenance& side, std::uint64_t all, bool is_recorded) {
  const auto range = [&](const std::string& from, const std::string& to, std::uint64_t count) {
    return (from == to ? from : from + " to " + to) +
           (count == all ? "" : ", for " + part_of(count, all));
  };
  const auto& [stated, first_received, received, changed, authors, more_authors] = side;
  Sentences sentences{stated.count == 0 ? "Date of publication unknown."
                                        : fmt::format("Published {} (stated).",
                                                      range(stated.earliest.text(),
                                                            stated.latest.text(), stated.count))};
  if (first_received.count > 0) {
    sentences.push_back(
        fmt::format("First received {} (stated by an imported file).",
                    range(first_received.earliest.substr(0, 10),
                          first_received.latest.substr(0, 10), first_received.count)));
  }
  if (is_recorded && received.count > 0) {
    sentences.push_back(
        fmt::format("Received {} (recorded by kopi).",
                    range(day_of(received.earliest), day_of(received.latest), all)));
  }
  if (changed > 0) {
    sentences.push_back(
        fmt::format("An author or date was changed after receipt for {}.", part_of(changed, all)));
  }
  if (!authors.empty()) {
    sentences.push_back(fmt::format("By {}{} (stated).", fmt::join(authors, "; "),
                                    more_authors ? " and others" : ""));
  }
  return paragraph(sentences);
}

std::string innocent_words(const Source& source) {
  const std::uint64_t all = source.summary.total();
  Sentences sentences;
  if (source.elsewhere > 0) {
    Sentences names;
    for (const std::string& name : source.also_in) names.push_back(collection_words(name));
    sentences.push_back(
        fmt::format("A third collection, which may be the source of both, also matches {}: see {}.",
                    part_of(source.elsewhere, all), fmt::join(names, ", ")));
  }
  if (source.weak > 0) {
    sentences.push_back(fmt::format(
        "The match is weak for {}: unrelated puzzles can share as many clues{}.",
        part_of(source.weak, all),
        source.summary[MatchKind::kSameSolution] > 0 ? ", as when a generator reuses a solution"
                                                     : ""));
  }
  if (source.order.chance < kUnusualChance) {
    sentences.emplace_back(
        "A shared order also arises if both follow a third source, or are sorted by one measure "
        "such as difficulty.");
  }
  return paragraph(sentences);
}

}  // namespace

std::vector<Statement> file_statements(const Overview& overview) {
  const Description& about = overview.about;
  const std::optional<std::string> date = text_of(about.published);
  const std::string absent = "Not given for the whole";
  return {{overview.is_collection ? "Collection" : "File", overview.name.value_or("Not named")},
          {"Title", about.title.value_or("Not given")},
          {"Author", about.author.value_or(absent)},
          {"Published", date ? *date + " (stated)" : absent}};
}

std::string report_headline(const Overview& overview) {
  const std::uint64_t found = overview.summary.total();
  const std::string puzzles = counted(overview.puzzles, "puzzle", "puzzles");
  if (overview.alone)
    return fmt::format("Only the file itself was searched, with its {}.", puzzles);
  const std::string own =
      fmt::format("the {}’s {}", overview.is_collection ? "collection" : "file", puzzles);
  if (overview.searched_puzzles == 0)
    return fmt::format("There were no stored puzzles to compare with {}.", own);
  const std::string searched =
      overview.against_files
          ? fmt::format("{} in the other {}", number(overview.searched_puzzles),
                        overview.collections.size() == 1 ? "file" : "files")
          : counted(overview.searched_puzzles, "stored puzzle", "stored puzzles");
  if (found == 0) return fmt::format("No match was found for {} among {}.", own, searched);
  return fmt::format("{} of {} {} a match among {}.", number(found), own,
                     found == 1 ? "has" : "have", searched);
}

std::string collection_words(const std::string& name) {
  return name.empty() ? "the puzzles in no collection" : fmt::format("“{}”", name);
}

std::string source_headline(const Source& source, const Overview& overview) {
  const std::uint64_t matched = source.summary.total();
  return fmt::format(
      "{} of {} {} a match among the {} {}.", number(matched),
      counted(overview.puzzles, "puzzle", "puzzles"), matched == 1 ? "has" : "have",
      number(source.puzzles),
      source.collection ? "of " + collection_words(*source.collection) : "in no collection");
}

std::vector<Statement> source_statements(const Source& source, const Overview& overview) {
  const std::uint64_t all = source.summary.total();
  std::vector<Statement> statements{{"Kinds", kind_count_words(source.summary) + '.'}};
  if (all > 1) {
    statements.push_back({"Order", order_words(source)});
    statements.push_back({"Disguise", disguise_words(source)});
  }
  if (all > 1 && source.cut_short) {
    statements.push_back({"Limit",
                          "Some puzzles match so many that only their oldest matches were weighed, "
                          "so those two counts may be too low."});
  }
  statements.push_back({"Who was first", first_words(source, overview)});
  statements.push_back({overview.is_collection ? "This collection" : "This file",
                        provenance_words(source.in_file, all, true)});
  statements.push_back({overview.against_files ? "That file" : "That collection",
                        provenance_words(source.in_source, all, !overview.against_files)});
  if (std::string words = innocent_words(source); !words.empty())
    statements.push_back({"Other readings", std::move(words)});
  return statements;
}

std::vector<std::string> stored_file_notices(const Overview& overview) {
  Sentences notices;
  for (const Source& source : overview.sources) {
    if (!source.is_the_file || overview.against_files) continue;
    notices.push_back(fmt::format(
        "This file, or a copy of it cell for cell, is itself stored as {}. If that is its own "
        "record, leave that collection out to see the other matches.",
        collection_words(source.collection.value_or(""))));
  }
  return notices;
}

std::string kind_count_words(const KindCounts& counts) {
  Sentences parts;
  for (const MatchKind kind : kReportedKinds) {
    if (counts[kind] == 0) continue;
    parts.push_back(fmt::format("{} {}", number(counts[kind]), name_of(kind)));
    std::ranges::replace(parts.back(), '_', ' ');
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string_view fault_words(FaultKind fault) {
  constexpr std::array<std::string_view, 4> kWords{
      "breaks the rules: a digit repeats in a row, column or box", "has no solution",
      "has several solutions", "comes with a solution that is not its own"};
  return kWords.at(static_cast<std::size_t>(fault));
}

}  // namespace kopi::render
