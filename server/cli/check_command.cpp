#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "catalog/catalog.h"
#include "cli/commands.h"
#include "core/text/text.h"
#include "render/report_format.h"

namespace kopi::cli {
namespace {

// A place for the database that `--against` files are imported into.
class ScratchDirectory {
 public:
  ScratchDirectory() : path_(temporary_directory() + "/kopi-XXXXXX") {
    if (mkdtemp(path_.data()) != nullptr) return;
    throw std::system_error(errno, std::generic_category(),
                            "cannot create a directory in " + temporary_directory());
  }
  ~ScratchDirectory() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }
  ScratchDirectory(const ScratchDirectory&) = delete;
  ScratchDirectory& operator=(const ScratchDirectory&) = delete;

  std::string database() const { return path_ + "/against.db"; }

 private:
  std::string path_;
};

bool print_report(Catalog& catalog, const InputFile& file, const Arguments& arguments,
                  Console& console) {
  const CheckOptions options{arguments.search, arguments.read, !arguments.against.empty()};
  const std::unique_ptr<Report> report =
      naming_file(arguments.file, [&] { return catalog.check(file, options, console.progress()); });
  const Overview& overview = report->overview();
  console.say_notes(arguments.file, overview.notes);
  render::write_report(*report, render::parse_report_format(arguments.format.value_or("text")),
                       console.sink());
  return overview.summary.total() + overview.groups + overview.related.total() > 0;
}

bool check_against_files(const InputFile& file, const Arguments& arguments, Console& console) {
  std::vector<InputFile> others;
  others.reserve(arguments.against.size());
  for (const std::string& path : arguments.against) others.push_back(InputFile::open(path));

  Console::catch_interrupts();
  const ScratchDirectory scratch;
  Catalog catalog({.database = scratch.database(), .durable = false},
                  arguments.read.limits.text_length);
  for (std::size_t i = 0; i < others.size(); ++i) {
    const std::string& path = arguments.against[i];
    const ImportOptions options{.collection = to_utf8(input_name(path)),
                                .indexes = arguments.search.indexes(),
                                .read = arguments.read};
    const auto import = [&] { return catalog.import(others[i], options, console.progress()); };
    console.say_notes(path, naming_file(path, import).notes);
  }
  return print_report(catalog, file, arguments, console);
}

}  // namespace

bool run_check(const Arguments& arguments, Console& console) {
  if (!arguments.against.empty()) {
    return check_against_files(InputFile::open(arguments.file), arguments, console);
  }
  // A misspelt path must not become an empty database, which would clear every puzzle.
  Catalog catalog({.database = arguments.database, .create = false},
                  arguments.read.limits.text_length, console.progress());
  return print_report(catalog, InputFile::open(arguments.file), arguments, console);
}

}  // namespace kopi::cli
