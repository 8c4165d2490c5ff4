#include "catalog/requests.h"

namespace kopi {

Details settings_of(const ReadOptions& read) {
  Details given;
  if (read.column) given.emplace_back("column", *read.column);
  if (read.encoding) given.emplace_back("encoding", *read.encoding);
  if (read.date_order != DateOrder::kUnknown)
    given.emplace_back("date_order", read.date_order == DateOrder::kDayFirst ? "dmy" : "mdy");
  if (read.format) given.emplace_back("input_format", name_of(*read.format));
  if (!read.rules.empty()) given.emplace_back("rules", read.rules.substr(1));
  return given;
}

}  // namespace kopi
