#include "catalog/check/file_source.h"

namespace kopi {

void FileSource::visit_members(std::span<const Key> class_keys,
                               const std::function<void(const Member&)>& visit) {
  for (const Key class_key : class_keys) {
    const ClassNumber number(class_key);
    const GridBytes form = file_.bytes(file_.first(number).index).form;
    if (given_ == Given::kFirst) {
      visit({.key = number, .id = file_.first(number).index, .grid = form, .canonical = form});
      continue;
    }
    for (const auto& [key, index] : file_.members(number))
      visit({number, index, 0, file_.bytes(index).grid, form, file_.collection_of(index)});
  }
}

}  // namespace kopi
