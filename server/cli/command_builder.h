#pragma once

#include <CLI/CLI.hpp>
#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "cli/commands.h"
#include "core/formats/corrections.h"
#include "core/text/decoding.h"

namespace kopi::cli {

// Declares one command, and the options that several share.
class CommandBuilder {
 public:
  CommandBuilder(CLI::App* command, Arguments& arguments)
      : command_(command), arguments_(arguments) {}

  template <typename Value>
  CLI::Option* option(const char* name, Value& value, const char* help) {
    return command_->add_option(name, value, help);
  }

  CLI::Option* option(const char* name, std::optional<std::string>& value, const char* help) {
    return command_->add_option_function<std::string>(
        name, [&value](const std::string& text) { value = text; }, help);
  }

  // For an option that may be given several times, with one value each.
  CLI::Option* repeated(const char* name, std::vector<std::string>& values, const char* help) {
    return command_->add_option(name, values, help)->allow_extra_args(false);
  }

  CLI::Option* flag(const char* name, bool& value, const char* help) {
    return command_->add_flag(name, value, help);
  }

  void file() { option("FILE", arguments_.file, "The input; standard input if missing or -"); }

  void puzzle_file() {
    option("FILE", arguments_.files,
           "Files or folders, read as one input; standard input if missing or -");
    ReadOptions& read = arguments_.read;
    command_
        ->add_option_function<std::vector<std::string>>(
            "--correct",
            [&read](const std::vector<std::string>& all) {
              read.corrections = parse_corrections(all);
            },
            "POSITION:GRID, what a grid that is read from a picture really shows")
        ->allow_extra_args(false);
    command_->add_option_function<std::string>(
        "--input-format", [&read](const std::string& name) { read.format = parse_format(name); },
        "Read the input as this format instead of detecting it");
    option("--column", read.column, "The column or field that holds the puzzles");
    command_->add_option_function<std::string>(
        "--encoding", [&read](const std::string& name) { read.encoding = parse_encoding(name); },
        "The encoding of the text, such as windows-1251");
    command_->add_option_function<std::string>(
        "--date-order",
        [&read](const std::string& name) { read.date_order = parse_date_order(name); },
        "How to read a date such as 01/03/2024: dmy or mdy");
    command_->add_option_function<std::string>(
        "--rules", [&read](const std::string& rules) { read.rules = parse_rules(rules); },
        "The rules of the puzzles for which the file states none, such as diagonal");
    flag("--skip-invalid", read.skip_invalid, "List what cannot be read, and go on");
    option("--max-text", read.limits.text_length, "The most characters in a title or the like")
        ->capture_default_str();
  }

  void depth(Depth depth, const char* help) {
    command_->add_flag_function(
        "--" + std::string(name_of(depth)),
        [&asked = arguments_.depth, depth](std::int64_t count) { asked.say(depth, count > 0); },
        help);
  }

  void depths() {
    depth(Depth::kExact, "Count only identical and equivalent puzzles");
    depth(Depth::kNear, "Also count edited copies and shared solutions");
    depth(Depth::kDeep, "Also count copies with several changed clues");
    depth(Depth::kThorough, "Also count padded copies that have another solution");
  }

  void scope() {
    repeated("--collection", arguments_.scope.only, "Search only this collection");
    repeated("--exclude", arguments_.scope.exclude, "Leave this collection out");
  }

  // In place of the file, and so of all the options that were declared since `first`.
  void stored(const char* first) {
    std::vector<CLI::Option*> of_file = command_->get_options();
    of_file.erase(of_file.begin(), std::ranges::find(of_file, command_->get_option(first)));
    CLI::Option* stored = option("--stored", arguments_.stored, "Take this collection, not a file");
    for (CLI::Option* other : of_file) stored->excludes(other);
  }

  void indexes() {
    std::optional<IndexSet>& indexes = arguments_.indexes;
    command_->add_option_function<std::string>(
        "--index", [&indexes](const std::string& name) { indexes = parse_index_set(name); },
        "exact, near or deep: the searches to build indexes for [deep]");
  }

  CLI::Option* database() {
    return option("--db", arguments_.database,
                  "A SQLite file or postgresql:// URL [KOPI_DB, else kopi.db]");
  }

  void page() {
    option("--limit", arguments_.page.limit, "How many to list")->capture_default_str();
    option("--cursor", arguments_.page.cursor, "Where the last list stopped");
    format({"text", "json"}, "Of the list [text]");
    database();
  }

  void format(const std::vector<std::string>& names, const char* help) {
    option("--format", arguments_.format, help)->check(CLI::IsMember(names));
  }

 private:
  CLI::App* command_;
  Arguments& arguments_;
};

}  // namespace kopi::cli
