#include "render/words/archive.h"

#include <fmt/format.h>
#include <algorithm>

#include "render/words/phrases.h"

namespace kopi::render {
namespace {

std::string value_words(const std::optional<std::string>& value) {
  return value ? '"' + printable(*value) + '"' : "none";
}

std::string by_words(const Actor& by) {
  return by ? ", by " + printable(*by) : "";
}

}  // namespace

std::vector<std::string> record_caveats(const Puzzle& puzzle) {
  std::vector<std::string> caveats;
  if (const auto& time = puzzle.about.first_received_at) {
    caveats.push_back(fmt::format("first received {} {} UTC, as stated by its file",
                                  time->substr(0, 10), time->substr(11, 5)));
  }
  for (const Change& change : changes_of_origin(puzzle.about, puzzle.history)) {
    const char* what = change.field == "author"      ? "author"
                       : change.field == "published" ? "date of publication"
                                                     : "stated time of first receipt";
    caveats.push_back(fmt::format("{} changed after receipt, on {} (was {})", what,
                                  rfc3339(change.at).substr(0, 10), value_words(change.from)));
  }
  if (puzzle.sealed_at) {
    const std::string time = rfc3339(*puzzle.sealed_at);
    caveats.push_back(fmt::format("proved by a seal to have existed by {} {} UTC",
                                  time.substr(0, 10), time.substr(11, 8)));
  }
  if (puzzle.breaks_seal) caveats.emplace_back("not as it was sealed: changed outside kopi");
  return caveats;
}

std::string import_text(const Imported& imported) {
  std::string text =
      fmt::format("{} {} ({} in the file) in {}.\n", imported.dry_run ? "Would store" : "Stored",
                  counted(imported.stored, "puzzle", "puzzles"),
                  counted(imported.classes, "class", "classes"), printable(imported.collection));
  if (imported.mode != ImportMode::kAppend) {
    text += fmt::format("{} changed, {} unchanged, {} removed.\n", number(imported.updated),
                        number(imported.unchanged), number(imported.removed));
    for (const auto& [id, change, undoes_correction] : imported.changes) {
      text += fmt::format("  record {}, {}: {} -> {}{}\n", id, change.field,
                          value_words(change.from), value_words(change.to),
                          undoes_correction ? " (overwrites a correction by hand)" : "");
    }
    for (const Puzzle& puzzle : imported.removals)
      text += "  removed: record " + puzzle_text(puzzle);
    if (std::max(imported.changes.size(), imported.removals.size()) == Imported::kMaxChanges)
      text += "  These are only the first changes.\n";
  } else if (imported.already_present > 0 && !imported.repeat) {
    text += fmt::format(
        "{} already there; --mode update corrects records instead of adding them again.\n",
        counted(imported.already_present, "of them was", "of them were"));
  }
  if (!imported.incomplete.empty()) text += "Not all of the file was read.\n";
  if (imported.id && !imported.repeat) text += fmt::format("This is import {}.\n", *imported.id);
  if (!imported.reviews) {
    text += "Its screening is not finished; the server or `kopi reviews` goes on with it.\n";
  } else if (imported.screened && !imported.repeat) {
    text += fmt::format("Screened against what was there before: {}.\n",
                        *imported.reviews == 0 ? "no strong match"
                                               : counted(*imported.reviews, "review", "reviews") +
                                                     " opened; see `kopi reviews`");
  }
  return imported.dry_run ? text + "This was a dry run: nothing was changed.\n" : text;
}

std::string puzzle_text(const Puzzle& puzzle) {
  const Description& about = puzzle.about;
  std::string text =
      fmt::format("{}  {}", puzzle.id, about.title ? value_words(about.title) : puzzle.grid.text());
  if (about.author) text += " by " + printable(*about.author);
  if (about.source) text += ", from " + printable(*about.source);
  if (about.published) text += ", published " + about.published->text();
  if (puzzle.collection) text += ", in " + printable(*puzzle.collection);
  return text + '\n';
}

std::string change_text(const Change& change) {
  return fmt::format("{}  {}: {} -> {}{}{}\n", rfc3339(change.at), change.field,
                     value_words(change.from), value_words(change.to),
                     change.import ? fmt::format(", by import {}", *change.import) : "",
                     by_words(change.by));
}

std::string event_text(const Event& event) {
  std::string text =
      fmt::format("{}  {}  {}", event.seq, rfc3339(event.at.value_or(0)), event.kind);
  if (event.puzzle) text += fmt::format(", record {}", *event.puzzle);
  if (event.batch) text += fmt::format(", import {}", *event.batch);
  if (event.collection) text += ", collection " + value_words(event.collection);
  if (event.former_name) text += ", formerly " + value_words(event.former_name);
  if (event.detail) text += ", " + printable(*event.detail);
  return text + by_words(event.by) + '\n';
}

std::string decision_words(const Decision& decision) {
  return fmt::format("decided as {}{} on {}{}", decision.verdict,
                     decision.by ? " by " + *decision.by : "", rfc3339(decision.at).substr(0, 10),
                     decision.note ? ": " + *decision.note : "");
}

std::string review_text(const Review& review) {
  const auto& decision = review.record.decision;
  return fmt::format("Review {}: {}{}{}\n  new      {}  earlier  {}", review.record.id,
                     name_of(review.match.explanation.kind),
                     decision ? ", " + printable(decision_words(*decision)) : "",
                     review.record.sent_by ? "; sent" + by_words(review.record.sent_by) : "",
                     puzzle_text(review.puzzle), puzzle_text(review.match.puzzle));
}

std::string token_text(const Token& token) {
  return fmt::format("{}  {}  made {}{}\n", printable(token.name), token.role,
                     rfc3339(token.created_at), by_words(token.created_by));
}

std::string import_line(const ImportRecord& record) {
  const Batch& import = record.batch;
  std::string text = fmt::format("{}  {}  {}", import.id, rfc3339(import.received_at),
                                 counted(import.puzzles, "puzzle", "puzzles"));
  if (import.puzzles < import.added) text += " left of " + number(import.added);
  if (record.updated + record.removed > 0)
    text += fmt::format(", {} changed, {} removed", number(record.updated), number(record.removed));
  if (record.name) text += ", from " + printable(*record.name);
  for (const auto& [name, value] : decode_details(import.options.value_or("{}")))
    text += fmt::format(", {} {}", name, printable(value));
  return text + '\n';
}

}  // namespace kopi::render
