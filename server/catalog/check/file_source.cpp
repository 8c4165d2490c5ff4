#include "catalog/check/file_source.h"

namespace kopi {

void FileSource::visit_members(std::span<const Key> class_keys,
                               const std::function<void(const Member&)>& visit) {
  for (const Key class_key : class_keys) {
    const ClassNumber number(class_key);
    const PackedGrid form = file_.packed_form(file_.first(number));
    if (given_ == Given::kFirst) {
      visit({.key = number, .id = file_.first(number).index, .grid = form, .canonical = form});
      continue;
    }
    for (const auto& [key, index] : file_.members(number))
      visit({number, index, 0, pack(file_.grid(index)), form, file_.collection_of(index)});
  }
}

}  // namespace kopi
