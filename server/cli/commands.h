#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "catalog/catalog.h"
#include "cli/console.h"
#include "core/support/error.h"
#include "render/words/reading.h"

// The commands, apart from `serve` and `health`. Each throws if it fails.
namespace kopi::cli {

// Every option that these commands take; each reads those that it was given in command_line.cpp.
struct Arguments {
  // The files and folders of a command that reads puzzles, as one input.
  InputFile input() const { return InputFile::open_all(files); }
  std::string input_names() const;
  SearchOptions search(Depth usual = Depth::kDeep) const { return {depth.or_else(usual), scope}; }
  Description described() const {
    return {defaults.title, defaults.author, defaults.source, parse_published(published)};
  }

  std::vector<std::string> files;
  std::string file = "-";  // Empty if there are several: their messages name them.
  std::string database = "kopi.db";
  ReadOptions read;
  int threads = 0;  // 0 for every core.
  std::optional<std::string> format;

  std::optional<std::string> collection;
  Description defaults;  // But for the date, which described() adds.
  std::optional<std::string> published;
  std::optional<std::string> side;
  std::optional<std::string> rule_names;
  std::optional<IndexSet> indexes;
  std::optional<std::string> mode;
  bool dry_run = false;
  bool screen = true;

  struct Reviewing {
    std::string state = "open";
    std::optional<std::string> match_collection;
    std::string verdict;
    std::optional<std::string> note;
    std::string token;
    std::string role;
  } desk;

  std::int64_t id = 0;  // Of a puzzle, an import or a review.
  std::vector<std::string> words;
  std::vector<std::string> details;  // Each NAME=VALUE.
  Page page;

  AskedDepth depth;
  Scope scope;
  std::vector<std::string> against;
  std::vector<std::string> correct_against;
  bool alone = false;
  bool include_own = false;
  std::optional<std::string> stored;  // A collection, in place of the files.

  struct Sealing {
    std::optional<std::string> tsa;
    std::optional<std::string> ca;
    std::optional<std::string> request;
    std::optional<std::string> reply;
    std::optional<std::string> timeout;
  } seal;

  std::string train;
  std::string test;
  double test_share = 0.2;
  std::uint64_t seed = 0;

  std::string from;
  std::string to;
  std::vector<std::string> steps;
  int size = 0;
};

// On files alone.
void run_canon(const Arguments& arguments, Console& console);
void run_convert(const Arguments& arguments, Console& console);

// On wholes.
void run_dedupe(const Arguments& arguments, Console& console);
void run_split(const Arguments& arguments, Console& console);
void run_clusters(const Arguments& arguments, Console& console);
void run_profile(const Arguments& arguments, Console& console);
void run_overlap(const Arguments& arguments, Console& console);

// On a few grids or numbers.
void run_pairwise(const Arguments& arguments, Console& console);
void run_compare(const Arguments& arguments, Console& console);
void run_verify(const Arguments& arguments, Console& console);
void run_diagonal(const Arguments& arguments, Console& console);
void run_latin(const Arguments& arguments, Console& console);

// True if it found a strong match.
bool run_check(const Arguments& arguments, Console& console);

// On a database.
void run_import(const Arguments& arguments, Console& console);
void run_export(const Arguments& arguments, Console& console);
void run_backup(const Arguments& arguments, Console& console);
void run_doctor(const Arguments& arguments, Console& console);
void run_reindex(const Arguments& arguments, Console& console);
void run_copy(const Arguments& arguments, Console& console);

// On the puzzles and collections of an archive.
void run_find(const Arguments& arguments, Console& console);
void run_edit(const Arguments& arguments, Console& console);
void run_history(const Arguments& arguments, Console& console);
void run_rename(const Arguments& arguments, Console& console);
void run_imports(const Arguments& arguments, Console& console);
void run_events(const Arguments& arguments, Console& console);
void run_take_back(const Arguments& arguments, Console& console);

// On reviews and tokens.
void run_reviews(const Arguments& arguments, Console& console);
void run_decide(const Arguments& arguments, Console& console);
void run_reopen(const Arguments& arguments, Console& console);
void run_token_add(const Arguments& arguments, Console& console);
void run_token_list(const Arguments& arguments, Console& console);
void run_token_revoke(const Arguments& arguments, Console& console);

// On seals.
void run_seal(const Arguments& arguments, Console& console);
void run_seals(const Arguments& arguments, Console& console);
void run_receipt(const Arguments& arguments, Console& console);
void run_verify_receipt(const Arguments& arguments, Console& console);

// A misspelt path must not become an empty database, which would clear every puzzle.
inline Catalog existing_catalog(const Arguments& arguments) {
  return Catalog({.database = arguments.database, .create = false},
                 arguments.read.limits.text_length);
}

// For the journal: the user's login name.
Actor local_user();

// Runs `work`, putting the file's name before any fault that is found on one of its lines.
template <typename Work>
auto naming_file(const std::string& path, const Work& work) {
  try {
    return work();
  } catch (const InputError& error) {
    const Place& place = error.place();
    if (path.empty() || (place.line == 0 && place.part == Part() && !place.field.empty())) throw;
    throw std::runtime_error(input_name(path) + ": " + error.text(render::as_flag));
  }
}

}  // namespace kopi::cli
