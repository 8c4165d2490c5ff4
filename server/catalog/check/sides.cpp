#include "catalog/check/sides.h"

#include <algorithm>
#include <utility>

#include "catalog/catalog.h"
#include "catalog/check/own_imports.h"
#include "catalog/collections.h"
#include "catalog/import/import.h"
#include "catalog/validation.h"
#include "core/text/text.h"

namespace kopi {
namespace {

std::vector<Fingerprint> fingerprints_of(const InputFile& input, const std::string& name) {
  if (!input.is_group()) return {{name, input.sha256()}};
  std::vector<Fingerprint> files;
  for (const InputFile::Member& member : input.members())
    files.push_back({to_utf8(member.name), member.open()->sha256()});
  return files;
}

// With files on both sides, a fault must say which one it lies in.
template <typename Read>
void read_naming(const std::string& name, const Read& read) {
  try {
    read();
  } catch (InputError& error) {
    Place place = error.place();
    if (place.part.file.empty() && (place.line != 0 || place.field.empty())) place.part.file = name;
    error.move_to(place);
    throw;
  }
}

Store& store_other_files(const CheckRequest& request, const Progress& progress,
                         CheckResult& result) {
  Store& store = (result.scratch = std::make_unique<ScratchStore>())->store();
  for (const NamedInput& other : request.against) {
    ImportOptions import{.collection = other.name,
                         .indexes = request.search.indexes(),
                         .read = request.read,
                         .mode = ImportMode::kAppend,
                         .scratch = true};
    import.read.crops = false;
    import.read.corrections = request.against_corrections;
    read_naming(other.name, [&] {
      check_collection_name(other.name, import.read.limits.text_length);
      result.overview.against.push_back(
          {other.name, import_file(store, other.file, import, progress).notes});
    });
    for (Fingerprint& one : fingerprints_of(other.file, other.name))
      result.overview.other_files.push_back(std::move(one));
  }
  return store;
}

void scan_file(const CheckRequest& request, const Progress& progress, CheckResult& result) {
  check_description(request.about, request.read.limits.text_length);
  read_naming(request.against.empty() ? "" : request.name.value_or(""),
              [&] { result.file.add(*request.file, request.read, request.about, progress); });
  result.file.finish(progress);
  Overview& overview = result.overview;
  overview.files = fingerprints_of(*request.file, request.name.value_or("FILE"));
  if (overview.arguments.empty()) {
    for (const Fingerprint& one : overview.files) overview.arguments.push_back(one.name);
  }
  overview.input_sha256 =
      request.file->is_group() ? request.file->sha256() : overview.files[0].sha256;
}

void scan_collection(const std::string& name, Scope& scope, const Progress& progress,
                     CheckResult& result) {
  check_lookup_text(name, "collection");
  if (std::ranges::count(scope.only, name) != 0)
    throw InputError("a collection is checked against the others", {.field = "collection"});
  if (std::ranges::count(scope.exclude, name) == 0) scope.exclude.push_back(name);
  result.file.add(*result.reader, collections_of(require_batches(*result.reader, name)).at(0), true,
                  progress);
  result.file.finish(progress);
  Sha256 digest;
  for (Ordinal index; index < result.file.puzzle_count(); ++index)
    digest.update(result.file.grid(index).text() + '\n');
  result.overview.input_sha256 = digest.finish();
}

void describe_checked_side(const ScannedFile& file, Overview& overview) {
  overview.puzzles = file.puzzle_count();
  overview.classes = file.class_count();
  overview.notes = file.notes();
  overview.others = file.others();
  overview.has_pages = file.has_pages();
  for (const Ordinal index : file.doubtful()) overview.doubtful.push_back(file.puzzle(index));
  for (const Ordinal index : file.corrected()) overview.corrected.push_back(file.puzzle(index));
}

void describe_searched_side(StoreReader& reader, Overview& overview) {
  const std::vector<Batch> searched = batches_in_scope(reader.batches(), overview.options.scope);
  overview.collections = collections_of(searched);
  for (const Batch& batch : searched) overview.searched_puzzles += batch.puzzles;
  overview.searched_puzzles -= overview.options.scope.excused.size();
  overview.unsearched = unsearched_among(searched, overview.options.indexes());
}

}  // namespace

CheckResult open_sides(Store* store, const CheckRequest& request, const Progress& progress) {
  if (request.alone && !request.against.empty())
    throw InputError("it looks only within the file, so send no `against`", {.field = "alone"});
  if (request.alone && request.search.scope != Scope())
    throw InputError("it looks in no collection, so none can be named", {.field = "alone"});
  if (!request.against_corrections.empty() && request.against.size() != 1)
    throw InputError("it needs exactly one `against`", {.field = "correct_against"});
  CheckResult result;
  Overview& overview = result.overview = {.name = request.stored ? request.stored : request.name,
                                          .about = request.about,
                                          .is_collection = request.stored.has_value(),
                                          .alone = request.alone,
                                          .version = std::string(version()),
                                          .checked_at = now(),
                                          .options = request.search,
                                          .read = request.read,
                                          .arguments = request.arguments,
                                          .include_own = request.include_own,
                                          .against_files = !request.against.empty(),
                                          .against_corrections = request.against_corrections};
  Scope& scope = overview.options.scope;
  if (overview.against_files) store = &store_other_files(request, progress, result);
  // A misspelt collection is refused before the file is read.
  if (!request.alone) require_collections(*store->read(Store::View::kLatest), scope);
  if (!request.stored) scan_file(request, progress, result);
  if (!request.alone) result.reader = store->read(Store::View::kSnapshot);
  if (request.stored) scan_collection(*request.stored, scope, progress, result);
  describe_checked_side(result.file, overview);
  if (request.thorough_if_small && overview.puzzles <= CheckRequest::kMostThorough)
    overview.options.depth = Depth::kThorough;
  if (request.needs_catalog() && !request.stored && !request.include_own)
    leave_out_own_imports(*result.reader, result);
  if (!request.alone) describe_searched_side(*result.reader, overview);
  return result;
}

}  // namespace kopi
