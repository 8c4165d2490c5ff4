#include "cli/command_line.h"

#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "catalog/catalog.h"
#include "cli/command_builder.h"
#include "cli/commands.h"
#include "cli/serve_command.h"
#include "core/support/stop_signal.h"
#include "core/symmetry/canonical.h"

namespace kopi::cli {
namespace {

constexpr int kFoundCopy = 1;
constexpr int kFailed = 2;
constexpr int kIncomplete = 3;

// `A --against B C`, as a shell's wildcard gives it, compares with both B and C; but in
// `--against B A` the last is the input.
void settle_files(const CLI::App& command, Arguments& arguments) {
  const std::vector<std::string> given = std::exchange(arguments.files, {});
  std::size_t next = 0;
  bool after_against = false;
  bool input_came_first = false;
  for (const CLI::Option* option : command.parse_order()) {
    if (option->get_name() != "FILE" || next == given.size()) {
      after_against = option->get_name() == "--against";
      input_came_first = !arguments.files.empty();
    } else if (!after_against || arguments.files.empty()) {
      arguments.files.push_back(given[next++]);
    } else if (input_came_first) {
      arguments.against.push_back(given[next++]);
    } else {
      throw InputError(
          "it is unclear which of the files after --against are the input; name those first");
    }
  }
  if (arguments.files.empty()) arguments.files = {arguments.file};
  arguments.file = arguments.files.size() == 1 ? arguments.files[0] : "";
}

class CommandLine {
 public:
  explicit CommandLine(Console& console) : console_(console) {
    // Not through CLI11, which would show the URL's password in --help and clash with --against.
    if (const char* database = std::getenv("KOPI_DB")) arguments_.database = database;
    app_.set_version_flag("--version", "kopi " + std::string(version()));
    app_.require_subcommand(0, 1);
    app_.footer(
        "`kopi COMMAND --help` gives a command's options and examples.\n"
        "Exit status: 0 done, 1 if `check` finds a strong match, 2 error,\n"
        "3 done, but not all was read or searched.");
    add_serve_command(app_);
    add_collection_commands();
    add_archive_commands();
    add_desk_commands();
    add_seal_commands();
    add_survey_commands();
    add_file_commands();
    add_grid_commands();
    add_upkeep_commands();
  }

  int run(int argc, const char* const* argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      if (error.get_exit_code() == 0) return app_.exit(error);
      console_.say(std::string(error.what()) + "; see --help");
      return kFailed;
    }
    if (app_.get_subcommands().empty()) {
      std::cerr << app_.help();
      return kFailed;
    }
    console_.flush();
    if (found_copy_) return kFoundCopy;
    return console_.incomplete ? kIncomplete : 0;
  }

 private:
  CommandBuilder add(const char* name, const char* purpose, const char* examples,
                     const std::function<void(const Arguments&, Console&)>& action,
                     CLI::App* group = nullptr) {
    CLI::App* command = (group != nullptr ? *group : app_).add_subcommand(name, purpose);
    command->footer(std::string("Examples:\n") + examples);
    command->callback([this, command, action] {
      settle_files(*command, arguments_);
      action(arguments_, console_);
    });
    return {command, arguments_};
  }

  void add_collection_commands() {
    CommandBuilder import =
        add("import", "Store a file's puzzles, all or nothing",
            "  kopi import archive.csv --collection archive\n"
            "  kopi import archive.csv --collection archive --mode update --dry-run\n"
            "  kopi import big.txt.gz --collection big --index exact",
            run_import);
    import.option("--collection", arguments_.collection, "The collection to add to")->required();
    import.database();
    import
        .option("--mode", arguments_.mode,
                "For a grid that the collection has: store it again, or update its record; replace "
                "also removes what the file lacks [append, unless it has most of them]")
        ->check(CLI::IsMember({"append", "update", "replace"}));
    import.flag("--dry-run", arguments_.dry_run, "Only tell what would be done");
    import.flag("--screen,!--no-screen", arguments_.screen,
                "Open reviews for strong matches, as is the default");
    import.indexes();
    import.option("--author", arguments_.defaults.author, "For puzzles that name none");
    import.option("--source", arguments_.defaults.source, "Likewise");
    import.option("--published", arguments_.published, "Likewise, as YYYY-MM-DD, YYYY-MM or YYYY");
    import.format({"text", "json"}, "Of the result [text]");
    import.puzzle_file();

    CommandBuilder check =
        add("check", "Report the copies in a file; thorough up to 2,000 puzzles, else deep",
            "  kopi check book.txt\n"
            "  kopi check test.csv --against train.csv\n"
            "  kopi check --stored archive\n"
            "  kopi check book.txt --format html > evidence.html",
            [this](const Arguments& arguments, Console& console) {
              found_copy_ = run_check(arguments, console);
            });
    CLI::Option* database = check.database();
    check.depths();
    check.scope();
    check.format({"text", "json", "csv", "excel", "html", "packet"}, "Of the report [text]");
    CLI::Option* against =
        check.repeated("--against", arguments_.against,
                       "Compare with these files or folders, not with a database");
    against->excludes(database);
    check.repeated("--correct-against", arguments_.correct_against,
                   "As --correct, for the one file or folder of --against");
    check.flag("--alone", arguments_.alone, "Look only within the file, with no database")
        ->excludes(against);
    check.flag("--include-own", arguments_.include_own,
               "Also search what an import of this very file stored");
    check.option("--title", arguments_.defaults.title,
                 "Of the file, and of puzzles that have none");
    check.option("--author", arguments_.defaults.author, "Likewise");
    check.option("--source", arguments_.defaults.source, "Likewise");
    check.option("--published", arguments_.published, "Likewise, as YYYY-MM-DD, YYYY-MM or YYYY");
    check.puzzle_file();
    check.stored("--against");

    CommandBuilder exporting = add("export", "Write stored puzzles as a file that imports again",
                                   "  kopi export --collection archive > archive.jsonl\n"
                                   "  kopi export --format csv > everything.csv",
                                   run_export);
    exporting.option("NAME,--collection", arguments_.collection,
                     "One collection, instead of all puzzles");
    exporting.database();
    exporting.format({"jsonl", "csv", "list"}, "Of the file [jsonl]");
  }

  void add_archive_commands() {
    CommandBuilder find =
        add("find", "List stored puzzles, or find them by words",
            "  kopi find cafe matin\n  kopi find --collection archive --format json", run_find);
    find.option("WORDS", arguments_.words, "Each must begin a word of the title, author or source");
    find.option("--collection", arguments_.collection, "Only in this collection");
    find.option("--author", arguments_.defaults.author, "Only by this author");
    find.option("--import", arguments_.id, "Only those that this import added");
    find.option("--published", arguments_.published, "Only those of this day, month or year");
    find.option("--size", arguments_.side, "Only those with this side, such as 6");
    find.option("--rules", arguments_.rule_names,
                "Only with all of these: regions, diagonal, windows, extra, cages; or none");
    find.page();

    CommandBuilder edit = add("edit", "Correct what is known of a stored puzzle",
                              "  kopi edit 17 --author 'Puzzle Desk' --source ''\n"
                              "  kopi edit 17 --detail level=hard",
                              run_edit);
    edit.option("ID", arguments_.id, "The puzzle")->required();
    edit.option("--title", arguments_.defaults.title, "The new value; an empty one clears it");
    edit.option("--author", arguments_.defaults.author, "Likewise");
    edit.option("--source", arguments_.defaults.source, "Likewise");
    edit.option("--published", arguments_.published, "Likewise, as YYYY-MM-DD, YYYY-MM or YYYY");
    edit.repeated("--detail", arguments_.details, "Likewise, as NAME=VALUE");
    edit.format({"text", "json"}, "Of the result [text]");
    edit.database();

    CommandBuilder history = add("history", "List the changes made to a stored puzzle",
                                 "  kopi history 17", run_history);
    history.option("ID", arguments_.id, "The puzzle")->required();
    history.page();

    CommandBuilder rename =
        add("rename", "Rename a collection", "  kopi rename inbox inbox-2024", run_rename);
    rename.option("NAME", arguments_.from, "Its name")->required();
    rename.option("NEW", arguments_.to, "A name that no collection has")->required();
    rename.database();

    CommandBuilder imports =
        add("imports", "List a collection's imports", "  kopi imports archive", run_imports);
    imports.option("NAME,--collection", arguments_.collection, "The collection")->required();
    imports.page();

    CommandBuilder take_back = add("take-back", "Undo all that one import did",
                                   "  kopi take-back archive 4", run_take_back);
    take_back.option("NAME", arguments_.collection, "The collection")->required();
    take_back.option("ID", arguments_.id, "The import, as `kopi imports` lists it")->required();
    take_back.database();

    add("events", "List every change, with who made it and when", "  kopi events --format json",
        run_events)
        .page();
  }

  void add_desk_commands() {
    Arguments::Reviewing& asked = arguments_.desk;
    CommandBuilder reviews =
        add("reviews", "List the strong matches that screening has found",
            "  kopi reviews\n  kopi reviews --state decided --collection inbox", run_reviews);
    reviews.option("--state", asked.state, "open or decided [open]");
    reviews.option("--collection", arguments_.collection, "Only of new puzzles in this collection");
    reviews.option("--import", arguments_.id, "Only of those that this import added");
    reviews.option("--match-collection", asked.match_collection, "Only with a match in this one");
    reviews.page();

    CommandBuilder decide = add("decide", "Give a review its verdict",
                                "  kopi decide 7 licensed --note 'Contract of May'", run_decide);
    decide.option("ID", arguments_.id, "The review")->required();
    decide.option("VERDICT", asked.verdict, "copy, licensed, own or coincidence")->required();
    decide.option("--note", asked.note, "Why");
    decide.format({"text", "json"}, "Of the result [text]");
    decide.database();

    CommandBuilder reopen = add("reopen", "Take a verdict back", "  kopi reopen 7", run_reopen);
    reopen.option("ID", arguments_.id, "The review")->required();
    reopen.database();

    CLI::App* token = app_.add_subcommand("token", "Add, list and revoke named tokens");
    token->require_subcommand(1)->footer("Examples:\n  kopi token add ann --role editor");
    CommandBuilder adding = add("add", "Make a token, and print its secret this once",
                                "  kopi token add ann --role editor", run_token_add, token);
    adding.option("NAME", asked.token, "Who is to hold it")->required();
    adding.option("--role", asked.role, "admin, editor, reader or submitter")->required();
    adding.database();
    add("list", "List the tokens in force", "  kopi token list", run_token_list, token).page();
    CommandBuilder revoke =
        add("revoke", "End a token at once", "  kopi token revoke ann", run_token_revoke, token);
    revoke.option("NAME", asked.token, "Its name")->required();
    revoke.database();
  }

  void add_seal_commands() {
    constexpr const char* kTrusted = "A PEM file of the certificates to trust [KOPI_TSA_CA]";
    Arguments::Sealing& asked = arguments_.seal;
    CommandBuilder seal =
        add("seal", "Have a collection time-stamped, so that its dates can be proved",
            "  kopi seal archive --tsa https://tsa.example/ --ca authority.pem\n"
            "  kopi seal archive --request archive.tsq\n"
            "  kopi seal archive --reply archive.tsr --ca authority.pem",
            run_seal);
    seal.option("NAME,--collection", arguments_.collection, "The collection")->required();
    CLI::Option* tsa =
        seal.option("--tsa", asked.tsa, "The URL of an RFC 3161 authority [KOPI_TSA]");
    seal.option("--tsa-timeout", asked.timeout,
                "Seconds to wait for it [KOPI_TSA_TIMEOUT, else 20]");
    seal.option("--ca", asked.ca, kTrusted);
    CLI::Option* request =
        seal.option("--request", asked.request, "Only write the request to this file")
            ->excludes(tsa);
    seal.option("--reply", asked.reply, "The file with the reply to the last request")
        ->excludes(tsa)
        ->excludes(request);
    seal.format({"text", "json"}, "Of the result [text]");
    seal.database();

    CommandBuilder seals =
        add("seals", "List a collection's seals", "  kopi seals archive", run_seals);
    seals.option("NAME,--collection", arguments_.collection, "The collection")->required();
    seals.page();

    CommandBuilder receipt =
        add("receipt", "Print the proof that a sealed puzzle existed by some time",
            "  kopi receipt 17 > 17.json", run_receipt);
    receipt.option("ID", arguments_.id, "The puzzle")->required();
    receipt.database();

    CommandBuilder verify =
        add("verify-receipt", "Check a receipt, with no database",
            "  kopi verify-receipt 17.json --ca authority.pem", run_verify_receipt);
    verify.option("RECEIPT", arguments_.from, "Its file, or - for standard input")->required();
    verify.option("--ca", asked.ca, kTrusted);
  }

  void add_survey_commands() {
    CommandBuilder overlap =
        add("overlap", "Count what each collection has in common with each other",
            "  kopi overlap --format html > overlap.html", run_overlap);
    overlap.database();
    overlap.depths();
    overlap.scope();
    overlap.format({"text", "json", "html"}, "Of the answer [text]");

    CommandBuilder profile = add("profile", "Show what a file is made of, and its faulty puzzles",
                                 "  kopi profile seeds.txt\n"
                                 "  kopi profile --stored archive --format json",
                                 run_profile);
    profile.database();
    profile.depths();
    profile.format({"text", "json", "html"}, "Of the answer [text]");
    profile.puzzle_file();
    profile.stored("FILE");

    CommandBuilder clusters =
        add("clusters", "Print for each puzzle the position of the first in its cluster",
            "  kopi clusters all.csv", run_clusters);
    clusters.depths();
    clusters.format({"text", "json"}, "One number a line, or an object [text]");
    clusters.puzzle_file();

    CommandBuilder split = add("split", "Write a file in two, with no cluster on both sides",
                               "  kopi split all.csv --train train.csv --test test.csv", run_split);
    split.option("--train", arguments_.train, "The file for one side")->required();
    split.option("--test", arguments_.test, "The file for the other")->required();
    split.option("--test-share", arguments_.test_share, "Of the puzzles")->capture_default_str();
    split.option("--seed", arguments_.seed, "Of the draw")->capture_default_str();
    split.depths();
    split.puzzle_file();

    CommandBuilder dedupe =
        add("dedupe", "Write a file again without the puzzles that match one kept before",
            "  kopi dedupe all.txt > unique.txt\n"
            "  kopi dedupe test.csv --deep --against train.csv > clean.csv",
            run_dedupe);
    dedupe.repeated("--against", arguments_.against,
                    "Also drop those that match one in these files or folders");
    dedupe.depths();
    dedupe.puzzle_file();
  }

  void add_file_commands() {
    CommandBuilder canon = add("canon", "Print each puzzle's canonical form, in input order",
                               "  kopi canon puzzles.txt | sort | uniq -d\n"
                               "  kopi canon 4.2..........1.4/diagonal",
                               run_canon);
    canon.option("--threads", arguments_.threads, "How many to use [every core]")
        ->check(CLI::Range(1, 256));
    canon.puzzle_file();

    CommandBuilder convert = add("convert", "Print a file's puzzles, one line each",
                                 "  kopi convert forum-post.txt\n"
                                 "  kopi convert book.pdf --format jsonl\n"
                                 "  kopi convert sheet.csv --column grid --skip-invalid",
                                 run_convert);
    convert.format({"list", "jsonl"}, "A line of cells, or an object with title and place [list]");
    convert.puzzle_file();
  }

  void add_grid_commands() {
    constexpr const char* kGrid = "A grid, or a file with one";
    constexpr const char* kAnswer = "Of the answer [text on a terminal, else json]";
    CommandBuilder compare = add("compare", "Explain how two puzzles are related",
                                 "  kopi compare mine.sdk theirs.sdk", run_compare);
    compare.option("A", arguments_.from, kGrid)->required();
    compare.option("B", arguments_.to, kGrid)->required();
    compare.depths();
    compare.format({"text", "json"}, kAnswer);

    CommandBuilder verify = add("verify", "Replay steps, and tell whether they lead to a grid",
                                "  kopi verify mine.sdk theirs.sdk 'F, R 1 2, D 3 5'", run_verify);
    verify.option("FROM", arguments_.from, kGrid)->required();
    verify.option("TO", arguments_.to, kGrid)->required();
    verify.option("STEPS,--transform", arguments_.steps, "Operations, with commas between");
    verify.format({"text", "json"}, kAnswer);

    add("pairwise", "Say of each pair of grids whether, and how, one becomes the other",
        "  kopi pairwise grids.in", run_pairwise)
        .file();
    add("diagonal", "Find swaps that fill a 0/1 matrix's diagonal with ones",
        "  printf '2\\n0 1\\n1 0\\n' | kopi diagonal", run_diagonal)
        .file();
    add("latin", "Count the N x N Latin squares whose first row is in order", "  kopi latin 5",
        run_latin)
        .option("N", arguments_.size, "From 2 to 7")
        ->required();
  }

  void add_upkeep_commands() {
    CommandBuilder backup = add("backup", "Copy a SQLite database, even while it is in use",
                                "  kopi backup monday.db --db kopi.db", run_backup);
    backup
        .option("DEST", arguments_.to, "A file that does not exist yet, or - for standard output")
        ->required();
    backup.database();

    add("doctor", "Check a database, and recompute its keys", "  kopi doctor --db monday.db",
        run_doctor)
        .database();

    CommandBuilder reindex = add("reindex", "Add the indexes that stored puzzles lack",
                                 "  kopi reindex\n  kopi reindex --collection big", run_reindex);
    reindex.option("--collection", arguments_.collection, "One collection, instead of all");
    reindex.depth(Depth::kNear, "Add only the near index");
    reindex.depth(Depth::kDeep, "Add the deep index as well, as is the default");
    reindex.database();

    CommandBuilder copy =
        add("copy", "Copy everything to an empty database, keeping ids and times",
            "  kopi copy --from kopi.db --to postgresql://kopi@localhost/kopi", run_copy);
    copy.option("--from", arguments_.from, "A SQLite file or postgresql:// URL")->required();
    copy.option("--to", arguments_.to, "Likewise")->required();
  }

  Console& console_;
  Arguments arguments_;
  bool found_copy_ = false;
  CLI::App app_{"kopi finds disguised copies of Sudoku puzzles.", "kopi"};
};

}  // namespace

int run(int argc, const char* const* argv) {
  // A file size limit is then an error from write(), as a full disk is.
  std::signal(SIGXFSZ, SIG_IGN);
  end_at_stop_signals();
  Console console;
  try {
    check_simd_setting();
    return CommandLine(console).run(argc, argv);
  } catch (const Interrupted& interrupted) {
    console.say("interrupted; nothing was changed");
    end_by(interrupted.signal);
  } catch (const std::system_error& error) {
    if (error.code() == std::errc::broken_pipe) end_by(SIGPIPE);
    console.say(error.what());
  } catch (const InputError& error) {
    console.say(error.text(render::as_flag));
  } catch (const Conflict& error) {
    console.say(error.diagnostic.words("", render::as_flag));
  } catch (const std::bad_alloc&) {
    console.say("out of memory");
  } catch (const std::exception& error) {
    console.say(error.what());
  }
  return kFailed;
}

}  // namespace kopi::cli
