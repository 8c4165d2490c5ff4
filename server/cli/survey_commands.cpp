#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <utility>

#include "catalog/catalog.h"
#include "catalog/pipeline/carried.h"
#include "catalog/pipeline/puzzle_stream.h"
#include "catalog/search/shortfalls.h"
#include "catalog/survey/dedupe.h"
#include "cli/commands.h"
#include "core/formats/write/export.h"
#include "render/survey.h"
#include "render/words/phrases.h"
#include "render/words/reading.h"
#include "render/words/survey.h"

namespace kopi::cli {
namespace {

// A command's input, scanned, of which chosen puzzles can be written again.
class Rewriter {
 public:
  // The files of --against are scanned too, after the input's own puzzles.
  Rewriter(const Arguments& arguments, Console& console)
      : arguments_(arguments),
        console_(console),
        input_(arguments.input()),
        is_text_(naming_file(arguments.file, [&] { return can_filter(input_); })),
        options_(arguments.read) {
    options_.descriptions = !is_text_;
    add(arguments.file, input_, options_);
    own_ = scanned_.puzzle_count();
    ReadOptions for_others = options_;
    for_others.descriptions = false;
    for_others.corrections.clear();
    for (const std::string& path : arguments.against) add(path, InputFile::open(path), for_others);
    scanned_.finish(console.progress());
    if (!is_text_)
      console.say(
          "wrote CSV, since only a single text file can be written again in its own format");
  }

  const ScannedFile& scanned() const { return scanned_; }
  std::uint32_t own_puzzles() const { return own_; }

  void write(const std::vector<bool>& chosen, const ByteSink& out) const {
    const auto keeps = [&](std::uint64_t index) {
      if (index % kExactJobSize == 0) console_.progress().report("writing", index, own_);
      return chosen.at(index);
    };
    if (is_text_)
      return naming_file(arguments_.file, [&] { filter_puzzles(input_, options_, keeps, out); });
    ExportWriter writer(ExportFormat::kCsv, out);
    for (Ordinal index; index < own_; ++index) {
      if (!keeps(index)) continue;
      const Puzzle puzzle = scanned_.puzzle(index);
      writer.write(puzzle.grid, render::with_origin_as_details(puzzle), carried_of(puzzle));
    }
    writer.finish();
  }

 private:
  void add(const std::string& path, const InputFile& file, const ReadOptions& options) {
    naming_file(path, [&] { scanned_.add(file, options, {}, console_.progress()); });
    console_.say_notes(path, scanned_.notes());
  }

  const Arguments& arguments_;
  Console& console_;
  InputFile input_;
  bool is_text_;
  ReadOptions options_;
  ScannedFile scanned_;
  std::uint32_t own_ = 0;
};

// A file that appears under its name only once it is whole.
class NewFile {
 public:
  explicit NewFile(const std::string& path)
      : path_(path), partial_(path + ".partial"), file_(File::create(partial_)) {}
  ~NewFile() {
    std::error_code ignored;
    std::filesystem::remove(partial_, ignored);
  }
  NewFile(const NewFile&) = delete;
  NewFile& operator=(const NewFile&) = delete;

  ByteSink sink() {
    return [this](std::string_view bytes) {
      if (pending_.append(bytes).size() >= (1 << 16)) file_.write(std::exchange(pending_, {}));
    };
  }
  void flush() { file_.write(std::exchange(pending_, {})); }
  void keep() { std::filesystem::rename(partial_, path_); }

 private:
  std::string path_;
  std::string partial_;
  File file_;
  std::string pending_;
};

// Whether `path` is that input, or one of the files of that folder, under any name.
bool is_among(const std::filesystem::path& path, const std::filesystem::path& input) {
  namespace fs = std::filesystem;
  if (!fs::is_directory(input))
    return fs::weakly_canonical(fs::absolute(input)) == fs::weakly_canonical(fs::absolute(path));
  return fs::exists(path) &&
         std::ranges::any_of(fs::recursive_directory_iterator(input), [&](const auto& entry) {
           return entry.is_regular_file() && fs::equivalent(entry, path);
         });
}

void check_split_paths(const Arguments& arguments) {
  namespace fs = std::filesystem;
  std::vector<std::string> taken = arguments.files;
  for (const std::string& path : {arguments.train, arguments.test}) {
    if (path == "-" || (fs::exists(path) && !fs::is_regular_file(path)))
      throw InputError(
          fmt::format("--train and --test must be ordinary files, and {} is not", path));
    for (const std::string& other : taken) {
      if (is_among(path, other) || is_among(path + ".partial", other))
        throw InputError("the input, --train and --test must be different files");
    }
    taken.push_back(path);
  }
}

Clusters clusters_noting(const ScannedFile& file, const Arguments& arguments, Console& console) {
  Clusters clusters = find_clusters(file, arguments.search(), console.progress());
  if (clusters.search_cut_short) console.say(kSearchCutShort);
  console.incomplete |= clusters.search_cut_short;
  return clusters;
}

render::ReportFormat survey_format(const Arguments& arguments) {
  return render::parse_survey_format(arguments.format.value_or("text"));
}

}  // namespace

void run_dedupe(const Arguments& arguments, Console& console) {
  const Rewriter file(arguments, console);
  // It removes puzzles, so it goes no further than it is told to.
  const SearchOptions search = arguments.search(Depth::kExact);
  const Deduplication choice =
      deduplicate(file.scanned(), file.own_puzzles(), search, console.progress());
  file.write(choice.keeps, console.sink());
  console.flush();

  std::string summary = fmt::format("kept {} of {}; dropped {}", render::number(choice.kept),
                                    render::counted(file.own_puzzles(), "puzzle", "puzzles"),
                                    render::counted(choice.repeats, "repeat", "repeats"));
  if (search.near())
    summary += ", " + render::counted(choice.near_kept, "near match", "near matches");
  if (!arguments.against.empty())
    summary += fmt::format(" and {} found elsewhere", render::number(choice.found_elsewhere));
  if (choice.search_cut_short) console.say(kSearchCutShort);
  console.incomplete |= choice.search_cut_short;
  console.say(summary);
}

void run_split(const Arguments& arguments, Console& console) {
  if (!(arguments.test_share > 0 && arguments.test_share < 1))
    throw InputError("--test-share must lie between 0 and 1, such as 0.2");
  check_split_paths(arguments);
  const Rewriter file(arguments, console);
  const Clusters clusters = clusters_noting(file.scanned(), arguments, console);
  std::vector<bool> chosen = draw_clusters(clusters, arguments.test_share, arguments.seed);
  const std::uint64_t all = chosen.size();
  const std::uint64_t drawn = std::count(chosen.begin(), chosen.end(), true);

  Console::catch_interrupts();
  NewFile test(arguments.test);
  NewFile train(arguments.train);
  for (NewFile* side : {&test, &train}) {
    file.write(chosen, side->sink());
    side->flush();
    chosen.flip();
  }
  test.keep();
  train.keep();
  console.say(fmt::format("wrote {} to {} and {} ({}) to {}, from {}",
                          render::counted(all - drawn, "puzzle", "puzzles"), arguments.train,
                          render::number(drawn), render::percent_words(drawn, all), arguments.test,
                          render::counted(clusters.count, "cluster", "clusters")));
  if (drawn == 0 || drawn == all ||
      std::abs(static_cast<double>(drawn) - arguments.test_share * static_cast<double>(all)) > 1) {
    console.say(
        fmt::format("the share could not be met: clusters stay whole, and the largest has {}",
                    render::counted(clusters.largest, "puzzle", "puzzles")));
  }
  if (!arguments.search().near()) console.say("only exact copies were kept together, as asked");
}

void run_clusters(const Arguments& arguments, Console& console) {
  ReadOptions options = arguments.read;
  options.descriptions = false;
  options.every_row = arguments.format != "json";
  const ScannedFile file = naming_file(
      arguments.file, [&] { return ScannedFile(arguments.input(), options, console.progress()); });
  console.say_notes(arguments.file, file.notes());
  const Clusters clusters = clusters_noting(file, arguments, console);
  if (arguments.format == "json")
    return render::write_json_clusters(file, clusters, console.sink());
  RowsInStep rows(console);
  for (Ordinal index; index < file.puzzle_count(); ++index)
    rows.print(file.position(index), fmt::format("{}\n", file.position(clusters.first[index])));
  rows.finish(file.notes());
}

void run_profile(const Arguments& arguments, Console& console) {
  const auto of_file = [&] {
    return profile_file(arguments.input(), arguments.input_names(), arguments.read,
                        arguments.search(), console.progress());
  };
  const Profile profile = arguments.stored
                              ? existing_catalog(arguments).profile(
                                    *arguments.stored, arguments.search(), console.progress())
                              : naming_file(arguments.file, of_file);
  console.incomplete =
      profile.clusters.search_cut_short || !profile.file.notes().incomplete().empty();
  render::write_survey(profile, survey_format(arguments), console.sink());
}

void run_overlap(const Arguments& arguments, Console& console) {
  const Overlap overlap =
      existing_catalog(arguments).overlap(arguments.search(), console.progress());
  console.incomplete = !overlap.incomplete.empty();
  render::write_survey(overlap, survey_format(arguments), console.sink());
}

}  // namespace kopi::cli
