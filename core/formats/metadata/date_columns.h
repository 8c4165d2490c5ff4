// 01/03/2024 names two days, but one 25/03/2024 anywhere in its column tells which. This keeps such
// dates waiting until the column has been seen.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/formats/reader.h"
#include "core/text/dates.h"

namespace kopi {

class ParseOutput;

class DateColumns {
 public:
  struct Typed {
    std::shared_ptr<Metadata> about;
    std::string name;
    std::string text;
    std::size_t detail = 0;  // Its place among the details, if it has to be kept as typed.
    std::uint64_t line = 0;
  };

  // Gives the date to its puzzle, now or once its column is settled. `order` is the one that the
  // user or the format states.
  void read(Typed date, DateOrder order, ParseOutput& output);

  bool waiting() const { return !waiting_.empty(); }
  // Decides the waiting dates by what has been seen so far.
  void settle(ParseOutput& output);
  // At the end of a file or sheet.
  void finish(ParseOutput& output);

 private:
  struct Column {
    DateOrder order = DateOrder::kUnknown;
    bool mixed = false;
  };

  static void place(const Typed& date, const DateReading& reading, ParseOutput& output);

  std::vector<Typed> waiting_;
  std::map<std::string, Column> columns_;
};

// Without a date, it takes the first year or month that a detail with the name of a date holds,
// such as the column `year`. Returns whether it did.
bool take_date_from_details(Description& about);

}  // namespace kopi
