#include <optional>

#include "catalog/catalog.h"
#include "cli/commands.h"
#include "core/text/text.h"
#include "render/report_format.h"

namespace kopi::cli {
namespace {

Catalog catalog_to_check_with(const Arguments& arguments) {
  try {
    return existing_catalog(arguments);
  } catch (const StoreError& error) {
    if (error.kind() != StoreError::Kind::kMissing || arguments.stored) throw;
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

bool run_check(const Arguments& arguments, Console& console) {
  std::vector<NamedInput> others;
  others.reserve(arguments.against.size());
  for (const std::string& path : arguments.against)
    others.push_back({to_utf8(input_name(path)), InputFile::open(path)});
  CheckRequest request{.search = arguments.search(),
                       .read = arguments.read,
                       .name = arguments.input_names(),
                       .about = arguments.described(),
                       .stored = arguments.stored,
                       .against = others,
                       .alone = arguments.alone};
  request.read.crops = arguments.format == "html";
  std::optional<Catalog> catalog;
  if (request.needs_catalog()) {
    catalog = catalog_to_check_with(arguments);
    catalog->finish_upgrade(console.progress());
    console.queue_unread_output();
  }
  std::optional<InputFile> file;
  if (!request.stored) request.file = &file.emplace(arguments.input());
  if (!others.empty()) Console::catch_interrupts();

  const std::unique_ptr<Report> report = naming_file(
      others.empty() && file ? arguments.file : "",
      [&] { return check(catalog ? &*catalog : nullptr, request, console.progress()); });
  const Overview& overview = report->overview();
  for (const auto& [name, notes] : overview.against) console.say_notes(name, notes);
  console.say_notes(arguments.file, overview.notes);
  render::write_report(*report, render::parse_report_format(arguments.format.value_or("text")),
                       console.sink());
  return overview.summary.total() + overview.groups + overview.related.total() > 0;
}

}  // namespace kopi::cli
