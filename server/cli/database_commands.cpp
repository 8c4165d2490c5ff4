#include <fmt/format.h>
#include <pwd.h>
#include <unistd.h>

#include "catalog/catalog.h"
#include "cli/commands.h"
#include "core/support/scratch_directory.h"
#include "core/symmetry/canonical.h"
#include "core/text/text.h"
#include "render/json/answers.h"
#include "render/words/archive.h"
#include "render/words/phrases.h"

namespace kopi::cli {
namespace {

std::string puzzle_count(std::uint64_t count) {
  return render::counted(count, "puzzle", "puzzles");
}

}  // namespace

Actor local_user() {
  const passwd* user = getpwuid(geteuid());
  return user != nullptr ? to_utf8(user->pw_name) : fmt::format("user {}", geteuid());
}

void run_import(const Arguments& arguments, Console& console) {
  const InputFile file = arguments.input();
  Catalog catalog({.database = arguments.database}, arguments.read.limits.text_length);
  Console::catch_interrupts();
  const ImportOptions options{
      .collection = arguments.collection.value(),
      .defaults = arguments.described(),
      .indexes = arguments.indexes.value_or(kAllIndexes),
      .read = arguments.read,
      .mode = arguments.mode ? std::optional(parse_import_mode(*arguments.mode)) : std::nullopt,
      .dry_run = arguments.dry_run,
      .by = local_user(),
      .name = arguments.input_names(),
      .indexes_all = arguments.indexes.has_value(),
      .screen = arguments.screen};
  if (options.screen && !options.dry_run) catalog.finish_upgrade(console.progress());
  const Imported imported = naming_file(
      arguments.file, [&] { return catalog.import(file, options, console.progress()); });
  console.say_notes(arguments.file, imported.notes);
  console.incomplete = false;  // What could be read is stored, and a script must not try again.
  if (arguments.format == "json") return console.print(render::json(imported) + '\n');
  console.print(render::import_text(imported));
}

void run_export(const Arguments& arguments, Console& console) {
  Catalog catalog = existing_catalog(arguments);
  console.queue_unread_output();
  catalog.export_puzzles(arguments.collection,
                         parse_export_format(arguments.format.value_or("jsonl")), console.sink(),
                         console.progress());
}

void run_backup(const Arguments& arguments, Console& console) {
  Catalog catalog = existing_catalog(arguments);
  Console::catch_interrupts();
  if (arguments.to == "-") {
    if (isatty(STDOUT_FILENO) != 0)
      throw InputError("a backup is no text; send it to a file or a pipe");
    const ScratchDirectory scratch;
    catalog.backup(scratch.path() + "/backup", console.progress());
    File backup = File::open(scratch.path() + "/backup");
    std::string piece(std::size_t{1} << 16, '\0');
    while (const std::size_t count = backup.read(piece)) console.print({piece.data(), count});
    return;
  }
  catalog.backup(arguments.to, console.progress());
  console.print(fmt::format("Wrote {}.\n", render::printable(arguments.to)));
}

void run_doctor(const Arguments& arguments, Console& console) {
  const Diagnosis diagnosis = existing_catalog(arguments).diagnose(console.progress());
  const std::string path = fmt::format("SIMD path: {}", simd_path());
  if (diagnosis.fault_count == 0) {
    return console.print(
        fmt::format("Checked {}: no faults.\n{}\n", puzzle_count(diagnosis.puzzles), path));
  }
  console.say(path);
  for (const std::string& fault : diagnosis.faults) console.print(render::printable(fault) + '\n');
  console.flush();
  throw std::runtime_error(fmt::format("{} is damaged: {}; restore it from a backup",
                                       display_name(arguments.database),
                                       render::counted(diagnosis.fault_count, "fault", "faults")));
}

void run_reindex(const Arguments& arguments, Console& console) {
  const IndexSet wanted = arguments.search().indexes();
  const std::uint64_t indexed = existing_catalog(arguments).reindex(
      arguments.collection, wanted, console.progress(), local_user());
  console.print(fmt::format("Added {} to the {} index.\n", puzzle_count(indexed), name_of(wanted)));
}

void run_copy(const Arguments& arguments, Console& console) {
  Catalog from({.database = arguments.from, .create = false});
  Catalog to({.database = arguments.to});
  Console::catch_interrupts();
  const std::uint64_t copied = from.copy_to(to, console.progress(), local_user());
  console.print(fmt::format("Copied {} to {}.\n", puzzle_count(copied),
                            render::printable(display_name(arguments.to))));
}

}  // namespace kopi::cli
