#include <fmt/format.h>
#include <fmt/ranges.h>

#include <optional>

#include "catalog/catalog.h"
#include "cli/commands.h"
#include "core/formats/corrections.h"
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

// Each is long enough to tell it from those of the other side too.
std::vector<std::string> shown_names(std::vector<std::string> paths,
                                     const std::vector<std::string>& other_side) {
  const std::size_t count = paths.size();
  paths.insert(paths.end(), other_side.begin(), other_side.end());
  std::vector<std::string> names = short_names(paths);
  names.resize(count);
  for (std::string& name : names) name = to_utf8(input_name(name));
  return names;
}

}  // namespace

std::string Arguments::input_names() const {
  constexpr std::size_t kMostNamed = 3;
  const std::vector<std::string> names = shown_names(files, against);
  if (names.size() <= kMostNamed) return fmt::format("{}", fmt::join(names, ", "));
  return fmt::format("{} and {} more files", names[0], names.size() - 1);
}

bool run_check(const Arguments& arguments, Console& console) {
  std::vector<NamedInput> others;
  others.reserve(arguments.against.size());
  for (std::string& name : shown_names(arguments.against, arguments.files))
    others.push_back({std::move(name), InputFile::open(arguments.against[others.size()])});
  CheckRequest request{.search = arguments.search(),
                       .thorough_if_small = arguments.depth.is_open(),
                       .read = arguments.read,
                       .name = arguments.input_names(),
                       .about = arguments.described(),
                       .stored = arguments.stored,
                       .against = others,
                       .against_corrections = parse_corrections(arguments.correct_against),
                       .arguments = shown_names(arguments.files, arguments.against),
                       .alone = arguments.alone,
                       .include_own = arguments.include_own};
  const render::ReportFormat format =
      render::parse_report_format(arguments.format.value_or("text"));
  if (format == render::ReportFormat::kPacket && console.prints_to_terminal())
    throw InputError("a packet is a zip file; send it to one with > packet.zip");
  request.read.crops = render::shows_crops(format);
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
  render::write_report(*report, format, console.sink());
  console.incomplete = !overview.incomplete.empty();
  return overview.strong.total() + overview.strong_within > 0;
}

}  // namespace kopi::cli
