#include "catalog/check/dedupe.h"

namespace kopi {

Deduplication::Deduplication(const ScannedFile& file) : file_(file), kept_(file.puzzle_count()) {
  for (ScannedFile::Index number = 0; number < file.class_count(); ++number) {
    kept_[file.first(number).index] = true;
  }
}

void Deduplication::drop_classes_of(const ScannedFile& other) {
  // Both files number their classes by key, so one pass through each meets every shared key.
  ScannedFile::Index start = 0;
  for (ScannedFile::Index number = 0; number < file_.class_count(); ++number) {
    const ScannedFile::Member& first = file_.first(number);
    while (start < other.class_count() && other.first(start).key < first.key) ++start;
    for (ScannedFile::Index theirs = start;
         kept_[first.index] && theirs < other.class_count() && other.first(theirs).key == first.key;
         ++theirs) {
      if (other.form(theirs) != file_.form(number)) continue;
      kept_[first.index] = false;
      ++found_elsewhere_;
    }
  }
}

}  // namespace kopi
