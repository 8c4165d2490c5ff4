#include "render/words/verdict.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "core/support/sorted.h"
#include "render/words/phrases.h"
#include "render/words/reading.h"
#include "render/words/search.h"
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

std::string order_words(const Source& source) {
  const OrderEvidence& order = source.order;
  if (order.in_order < 2) return "No two of them stand in the same order in both.";
  return fmt::format(
      "The order is {} for {}, gaps allowed{}. With these puzzles shuffled at random, as "
      "many would be in order, one way or the other, {}.",
      order.reversed ? "the same but reversed" : "the same on each side",
      part_of(order.in_order, source.strong.total()),
      order.by_date
          ? fmt::format(", with {} taken by date", collection_words(source.collection.value_or("")))
          : "",
      frequency_words(order.chance));
}

std::string disguise_words(const Source& source) {
  if (!source.common) return "No one rearrangement explains two of them.";
  const std::string count = part_of(source.common->count, source.strong.total());
  const std::string steps = transform_words(source.common->transform);
  if (steps.empty()) return fmt::format("No rearrangement is needed for {}.", count);
  return fmt::format(
      "One and the same rearrangement explains {}. From the puzzle to its match, it is: {}.", count,
      steps);
}

std::string day_of(Timestamp time) {
  return rfc3339(time).substr(0, 10);
}

std::string first_words(const Source& source, const Overview& overview) {
  const std::uint64_t all = source.strong.total();
  const auto& [file, collection, unknown] = source.first;
  Sentences sentences;
  const auto add = [&](std::uint64_t count, std::string_view side) {
    if (count == 0) return;
    sentences.push_back(
        fmt::format("By the stated dates, {} came first for {}.", side, part_of(count, all)));
  };
  add(file, own_name(overview));
  add(collection, collection_words(source.collection.value_or("")));
  if (unknown == 0) return paragraph(sentences);
  sentences.push_back(
      fmt::format("Unknown for {}: a date is not stated, the two dates overlap, or an older match "
                  "could lie in what was not searched.",
                  part_of(unknown, all)));
  const DateRange<Date>& stated = source.in_file.stated;
  if (!overview.against_files && stated.count == all &&
      source.in_source.received.latest < stated.earliest.start()) {
    sentences.push_back(fmt::format("But kopi recorded the matches before the stated date of {}.",
                                    own_name(overview)));
  }
  return paragraph(sentences);
}

std::string proved_words(const Source& source, const Overview& overview) {
  const std::uint64_t all = source.strong.total();
  Sentences sentences;
  const auto add = [&](const ProvedDates& proved, std::string_view what, const std::string& side,
                       const std::string& other) {
    const auto& [sealed, first, broken] = proved;
    if (sealed.count > 0) {
      sentences.push_back(
          fmt::format("For {}, a time stamp proves that the {} existed by {}. {} was sealed "
                      "before the stated date of {} for {}.",
                      part_of(sealed.count, all), what, day_of(sealed.latest), side, other,
                      first == 0 ? "none of them" : part_of(first, all)));
    }
    if (broken > 0) {
      sentences.push_back(
          fmt::format("For {}, a {} is not as it was sealed: it was changed outside kopi, so do "
                      "not rely on its author or dates.",
                      part_of(broken, all), what));
    }
  };
  if (source.proved.sealed.count + source.proved_own.sealed.count == 0)
    sentences.emplace_back("No date is proved: no seal vouches for these matches.");
  const std::string stored = collection_words(source.collection.value_or(""));
  add(source.proved, "match", stored, own_name(overview));
  add(source.proved_own, "checked puzzle", own_name(overview), stored);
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

std::string accident_words(const Source& source, const Overview& overview) {
  const KindCounts& kinds = source.strong;
  return fmt::format(
      "In a check of {} against {}, accident would give a match as strong as {} {}.{}",
      counted(overview.puzzles, "puzzle", "puzzles"), number(overview.searched_puzzles),
      kinds.total() == 1 ? "this one" : "the weakest of these", frequency_words(source.expected),
      kinds[MatchKind::kSameSolution] + kinds[MatchKind::kSimilar] == kinds.total()
          ? ""
          : fmt::format(" {}", kCopyModel));
}

std::string weak_order_words(const Source& source) {
  return fmt::format(
      "{} puzzles whose copies in {} are weak one by one stand in the same order there{}, which "
      "accident would give {}.",
      number(source.weak_order.in_order), collection_words(source.collection.value_or("")),
      source.weak_order.reversed ? " but reversed" : "", frequency_words(source.weak_order.chance));
}

std::string weak_words(const Source& source) {
  if (source.has_telling_weak_order()) return weak_order_words(source);
  return fmt::format(
      "{} only weak matches there, which accident could well give among so many pairs{}.",
      counted(source.weak(), "puzzle has", "puzzles have"),
      source.reused_solutions == 0
          ? ""
          : ": both seem to use one generator, which reuses its solutions");
}

std::string innocent_words(const Source& source) {
  const std::uint64_t all = source.strong.total();
  Sentences sentences{
      "Both may draw on a public list, or on one generator run with the same seed."};
  if (source.elsewhere > 0) {
    Sentences names;
    for (const std::string& name : source.also_in) names.push_back(collection_words(name));
    sentences.push_back(
        fmt::format("A third collection, which may be the source of both, also matches {}: see {}.",
                    part_of(source.elsewhere, all), fmt::join(names, ", ")));
  }
  if (source.order.chance < kUnusualChance) {
    sentences.emplace_back(
        "A shared order also arises if both follow a third source, or are sorted by one measure "
        "such as difficulty.");
  }
  return paragraph(sentences);
}

// As in "the 52 puzzles of “book.pdf” that were read".
std::string checked_words(const Overview& overview) {
  const bool is_partial = !overview.notes.incomplete().empty();
  return fmt::format("the {} of {}{}", counted(overview.puzzles, "puzzle", "puzzles"),
                     own_name(overview),
                     !is_partial             ? ""
                     : overview.puzzles == 1 ? " that was read"
                                             : " that were read");
}

std::string finding_words(const Overview& overview) {
  const std::string own = checked_words(overview);
  if (overview.alone) return fmt::format("Nothing was searched but {}.", own);
  if (overview.searched_puzzles == 0) {
    return fmt::format("There were no {}stored puzzles to compare with {}.",
                       overview.left_out.empty() ? "" : "other ", own);
  }
  const std::vector<Collection>& others = overview.collections;
  const std::string searched =
      !overview.against_files
          ? counted(overview.searched_puzzles, "stored puzzle", "stored puzzles")
          : fmt::format("the {} of {}", number(overview.searched_puzzles),
                        others.size() == 1 ? collection_words(others[0].name)
                                           : counted(others.size(), "file", "files"));
  const std::uint64_t strong = overview.strong.total();
  if (strong > 0) {
    return fmt::format("{} of {} {} a strong match among {}.", number(strong), own,
                       strong == 1 ? "has" : "have", searched);
  }
  return fmt::format("No {}match was found for {}{} among {}.",
                     overview.summary.total() + overview.decided.size() > 0 ? "strong " : "", own,
                     overview.notes.incomplete().empty() ? "" : ",", searched);
}

std::string incomplete_words(const Overview& overview) {
  if (const std::uint64_t unread = overview.notes.unread_puzzles(); unread > 0)
    return counted(unread, "more was not read", "more were not read");
  return overview.notes.incomplete().empty() ? "not everything could be searched"
                                             : "part of it was not read";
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

std::string own_name(const Overview& overview) {
  return overview.name ? fmt::format("“{}”", *overview.name) : "the checked file";
}

std::string report_headline(const Overview& overview) {
  Sentences sentences{finding_words(overview)};
  if (!overview.incomplete.empty())
    sentences.push_back(fmt::format("The check is incomplete: {}.", incomplete_words(overview)));
  const auto ordered = std::ranges::find_if(overview.sources, &Source::has_telling_weak_order);
  if (ordered != overview.sources.end()) sentences.push_back(weak_order_words(*ordered));
  if (overview.strong_within > 0) {
    sentences.push_back(
        fmt::format("{} a strong match with an earlier one of its own.",
                    counted(overview.strong_within, "of its puzzles has", "of its puzzles have")));
  }
  const auto excused =
      std::ranges::count_if(overview.decided, &Decision::excuses, &DecidedPair::decision);
  if (excused > 0) {
    sentences.push_back(fmt::format("{} decided as licensed, own or coincidence, and not counted.",
                                    counted(excused, "pair is", "pairs are")));
  }
  Sentences own;
  for (const Batch& import : overview.left_out)
    own.push_back(collection_words(import.collection.value_or("")));
  sort_distinct(own);
  if (!own.empty())
    sentences.push_back(fmt::format("Its own import into {} was left out.", fmt::join(own, ", ")));
  return paragraph(sentences);
}

std::string collection_words(const std::string& name) {
  return name.empty() ? "the puzzles in no collection" : fmt::format("“{}”", name);
}

std::string source_headline(const Source& source, const Overview& overview) {
  const std::uint64_t strong = source.strong.total();
  return fmt::format(
      "{} of {} {} a strong match among the {} {}.", strong == 0 ? "None" : number(strong),
      counted(overview.puzzles, "puzzle", "puzzles"), strong <= 1 ? "has" : "have",
      number(source.puzzles),
      source.collection ? "of " + collection_words(*source.collection) : "in no collection");
}

std::string source_heading(const Source& source, const Overview& overview) {
  if (overview.sources.size() > 1) return source_headline(source, overview);
  return fmt::format("The matches {} {}", source.collection ? "in" : "among",
                     collection_words(source.collection.value_or("")));
}

std::vector<Statement> source_statements(const Source& source, const Overview& overview) {
  const std::uint64_t all = source.strong.total();
  if (all == 0) return {{"Weak matches", weak_words(source)}};
  std::vector<Statement> statements{{"Kinds", kind_count_words(source.strong) + '.'},
                                    {"By accident", accident_words(source, overview)}};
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
  if (!overview.against_files) statements.push_back({"Proved", proved_words(source, overview)});
  statements.push_back({overview.name ? own_name(overview) : "The checked file",
                        provenance_words(source.in_file, all, true)});
  statements.push_back({source.collection ? collection_words(*source.collection) : "No collection",
                        provenance_words(source.in_source, all, !overview.against_files)});
  statements.push_back({"Other readings", innocent_words(source)});
  if (source.weak() > 0) statements.push_back({"Weak matches", weak_words(source)});
  return statements;
}

std::string within_words(const Overview& overview, const LinkTo& link) {
  const char* own = overview.is_collection ? "collection" : "file";
  std::string words =
      overview.groups == 0
          ? fmt::format("No puzzle occurs twice within the {}.", own)
          : fmt::format(
                "Within the {}, {} more than once.", own,
                link("repeats", counted(overview.groups, "puzzle occurs", "puzzles occur")));
  if (overview.related.total() != 0) {
    words += fmt::format(
        " {} a near match earlier in the {}{}.",
        link("related", counted(overview.related.total(), "puzzle has", "puzzles have")), own,
        overview.strong_within == 0 ? ", but only a weak one" : "");
  }
  return words;
}

std::vector<std::string> report_caveats(const Overview& overview) {
  Sentences caveats = shortfall_words(overview.incomplete);
  for (const Source& source : overview.sources) {
    if (!source.is_the_file || overview.against_files) continue;
    caveats.push_back(fmt::format(
        "This file, or a copy of it cell for cell, is itself stored as {}. If that is its own "
        "record, leave that collection out to see the other matches.",
        collection_words(source.collection.value_or(""))));
  }
  std::size_t cells = 0;
  for (const Puzzle& puzzle : overview.corrected) cells += puzzle.origin.corrected.size();
  if (cells > 0) {
    caveats.push_back(fmt::format("A person changed {} in {} after the reading.",
                                  counted(cells, "cell", "cells"),
                                  counted(overview.corrected.size(), "grid", "grids")));
  }
  if (auto words = untried_words(overview.others, overview.options.depth); !words.empty())
    caveats.push_back(std::move(words));
  std::ranges::move(reading_caveats(overview), std::back_inserter(caveats));
  return caveats;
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
