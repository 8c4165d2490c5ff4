#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "catalog/catalog.h"
#include "catalog/edit.h"
#include "cli/commands.h"
#include "core/text/text.h"
#include "render/json/answers.h"
#include "render/json/writer.h"
#include "render/words/archive.h"
#include "render/words/phrases.h"

namespace kopi::cli {
namespace {

// As JSON, or with a line for each of its items.
template <typename AnyPage, typename Item>
void print_page(const AnyPage& page, const std::vector<Item>& items,
                std::string (*line)(const Item&), const Arguments& arguments, Console& console) {
  if (arguments.format == "json") return console.print(render::json(page) + '\n');
  for (const Item& item : items) console.print(line(item));
  console.flush();
  if (page.next_cursor) console.say(fmt::format("--cursor {} lists more", *page.next_cursor));
}

Patch::Text patch_of(const std::optional<std::string>& given) {
  if (!given) return std::nullopt;
  return Patch::Text(std::in_place, given->empty() ? std::nullopt : given);
}

void set_detail(const std::string& setting, Details& details) {
  const std::size_t equals = setting.find('=');
  if (equals == std::string::npos)
    throw InputError(fmt::format("expected NAME=VALUE, not {}", excerpt(setting)),
                     {.field = "--detail"});
  const std::string name = setting.substr(0, equals);
  auto detail = std::ranges::find(details, name, &Details::value_type::first);
  if (detail == details.end()) detail = details.emplace(detail, name, "");
  detail->second = setting.substr(equals + 1);
  if (detail->second.empty()) details.erase(detail);
}

}  // namespace

void run_find(const Arguments& arguments, Console& console) {
  std::optional<std::string> words;
  if (!arguments.words.empty()) words = fmt::to_string(fmt::join(arguments.words, " "));
  PuzzleFilter filter{.collection = arguments.collection, .author = arguments.defaults.author};
  filter.published = parse_published(arguments.published);
  filter.kind = KindFilter::parse(arguments.side, arguments.rule_names);
  if (arguments.id != 0) filter.batch = arguments.id;
  const PuzzlePage page = existing_catalog(arguments).list(filter, arguments.page, words, true);
  print_page(page, page.puzzles, render::puzzle_text, arguments, console);
  if (page.total && arguments.format != "json")
    console.say("found " + render::counted(*page.total, "puzzle", "puzzles"));
}

void run_edit(const Arguments& arguments, Console& console) {
  Catalog catalog = existing_catalog(arguments);
  const Description& given = arguments.defaults;
  Patch patch{patch_of(given.title), patch_of(given.author), patch_of(given.source)};
  if (const Patch::Text date = patch_of(arguments.published))
    patch.published = parse_published(*date);
  Expected expected;
  if (!arguments.details.empty()) {
    const Puzzle before = catalog.get(arguments.id).puzzle;
    expected = std::vector{version_of(before)};
    patch.details = before.about.details;
    for (const std::string& setting : arguments.details) set_detail(setting, *patch.details);
  }
  const SolvedPuzzle edited = catalog.edit(arguments.id, patch, expected, local_user());
  console.print(arguments.format == "json" ? render::json(edited) + '\n'
                                           : render::puzzle_text(edited.puzzle));
}

void run_history(const Arguments& arguments, Console& console) {
  const HistoryPage page = existing_catalog(arguments).history(arguments.id, arguments.page);
  print_page(page, page.changes, render::change_text, arguments, console);
}

void run_rename(const Arguments& arguments, Console& console) {
  existing_catalog(arguments).rename_collection(arguments.from, arguments.to, console.progress(),
                                                local_user());
  console.print(fmt::format("Renamed {} to {}.\n", render::printable(arguments.from),
                            render::printable(arguments.to)));
}

void run_imports(const Arguments& arguments, Console& console) {
  const ImportPage page =
      existing_catalog(arguments).imports(arguments.collection.value(), arguments.page);
  print_page(page, page.imports, render::import_line, arguments, console);
}

void run_events(const Arguments& arguments, Console& console) {
  const EventPage page = existing_catalog(arguments).events(arguments.page);
  print_page(page, page.events, render::event_text, arguments, console);
}

void run_take_back(const Arguments& arguments, Console& console) {
  existing_catalog(arguments).take_back(arguments.collection.value(), arguments.id,
                                        console.progress(), local_user());
  console.print(fmt::format("Took back import {}.\n", arguments.id));
}

void run_reviews(const Arguments& arguments, Console& console) {
  Catalog catalog = existing_catalog(arguments);
  catalog.finish_upgrade(console.progress());
  catalog.desk().catch_up(console.progress());
  const ReviewPage page =
      catalog.desk().reviews({parse_review_state(arguments.desk.state), arguments.collection,
                              render::unless_zero(arguments.id), arguments.desk.match_collection},
                             arguments.page);
  print_page(page, page.reviews, render::review_text, arguments, console);
  if (arguments.format != "json")
    console.say(render::counted(page.open, "review is open", "reviews are open"));
}

void run_decide(const Arguments& arguments, Console& console) {
  const Decision decision = existing_catalog(arguments).desk().decide(
      arguments.id, arguments.desk.verdict, arguments.desk.note, local_user());
  console.print(arguments.format == "json"
                    ? render::json(decision) + '\n'
                    : fmt::format("Decided review {} as {}.\n", arguments.id, decision.verdict));
}

void run_reopen(const Arguments& arguments, Console& console) {
  existing_catalog(arguments).desk().reopen(arguments.id, local_user());
  console.print(fmt::format("Review {} is open.\n", arguments.id));
}

// The first token may well come before the first puzzle.
void run_token_add(const Arguments& arguments, Console& console) {
  const TokenRole role = parse_role(arguments.desk.role);
  Catalog catalog({.database = arguments.database});
  console.print(catalog.tokens().add(arguments.desk.token, role, local_user()).secret + '\n');
}

void run_token_list(const Arguments& arguments, Console& console) {
  const TokenPage page = existing_catalog(arguments).tokens().list(arguments.page);
  print_page(page, page.tokens, render::token_text, arguments, console);
}

void run_token_revoke(const Arguments& arguments, Console& console) {
  existing_catalog(arguments).tokens().revoke(arguments.desk.token, local_user());
  console.print(fmt::format("Revoked {}.\n", render::printable(arguments.desk.token)));
}

}  // namespace kopi::cli
