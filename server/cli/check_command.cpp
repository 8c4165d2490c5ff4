#include "catalog/catalog.h"
#include "catalog/check/check.h"
#include "catalog/check/scratch_catalog.h"
#include "cli/commands.h"
#include "core/text/text.h"
#include "render/report_format.h"

namespace kopi::cli {
namespace {

CheckOptions check_options(const Arguments& arguments) {
  CheckOptions options{
      arguments.search, arguments.read, {}, arguments.input_names(), arguments.described()};
  options.read.crops = arguments.format == "html";
  return options;
}

bool print_report(const std::function<std::unique_ptr<Report>()>& check, const Arguments& arguments,
                  Console& console) {
  const std::unique_ptr<Report> report = naming_file(arguments.file, check);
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
  ScratchCatalog catalog(check_options(arguments));
  for (std::size_t i = 0; i < others.size(); ++i) {
    const std::string& path = arguments.against[i];
    const auto add = [&] {
      return catalog.add(to_utf8(input_name(path)), others[i], console.progress());
    };
    console.say_notes(path, naming_file(path, add));
  }
  return print_report([&] { return catalog.check(file, console.progress()); }, arguments, console);
}

Catalog catalog_to_check_with(const Arguments& arguments, Console& console) {
  try {
    return existing_catalog(arguments, console);
  } catch (const StoreError& error) {
    if (!contains(error.what(), "no such database")) throw;
    throw std::runtime_error(std::string(error.what()) +
                             "; `kopi check --alone` finds a file's own repeats without one");
  }
}

}  // namespace

std::string Arguments::input_names() const {
  std::string names;
  for (const std::string& path : files) names += (names.empty() ? "" : ", ") + input_name(path);
  return to_utf8(names);
}

Catalog existing_catalog(const Arguments& arguments, Console& console) {
  return Catalog({.database = arguments.database, .create = false},
                 arguments.read.limits.text_length, console.progress());
}

bool run_check(const Arguments& arguments, Console& console) {
  if (!arguments.against.empty()) return check_against_files(arguments.input(), arguments, console);
  const Progress& progress = console.progress();
  if (arguments.alone) {
    return print_report(
        [&] { return check_alone(arguments.input(), check_options(arguments), progress); },
        arguments, console);
  }
  console.queue_unread_output();
  if (arguments.stored) {
    Catalog catalog = existing_catalog(arguments, console);
    return print_report(
        [&] {
          return check_collection(catalog.store(), *arguments.stored, arguments.search, progress);
        },
        arguments, console);
  }
  Catalog catalog = catalog_to_check_with(arguments, console);
  const InputFile file = arguments.input();
  return print_report(
      [&] { return catalog.check(file, check_options(arguments), console.progress()); }, arguments,
      console);
}

}  // namespace kopi::cli
