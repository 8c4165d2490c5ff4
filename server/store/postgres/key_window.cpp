#include "store/postgres/key_window.h"

#include <algorithm>

#include "core/support/key_sort.h"

namespace kopi::postgres {

void KeyWindow::send_some(Connection& connection) {
  constexpr std::size_t kWindowBytes = std::size_t{6} << 20;
  send_up_to(std::min(sorted_.size(), held_.bytes().size()), connection);
  if (held_.bytes().size() >= kWindowBytes) turn_over(connection);
}

void KeyWindow::send_all(Connection& connection) {
  turn_over(connection);
  send_up_to(sorted_.size(), connection);
}

void KeyWindow::send_up_to(std::size_t end, Connection& connection) {
  connection.copy(std::string_view(sorted_).substr(sent_, end - sent_));
  sent_ = end;
}

void KeyWindow::turn_over(Connection& connection) {
  send_up_to(sorted_.size(), connection);
  const std::string_view bytes = held_.bytes();
  for (std::size_t i = 0; i < rows_.size(); ++i)
    rows_[i].size = (i + 1 < rows_.size() ? rows_[i + 1].start : bytes.size()) - rows_[i].start;
  std::vector<Placed> spare(rows_.size());
  sort_by_key<Placed>(rows_, spare);
  sorted_.clear();
  for (const Placed& row : rows_) sorted_ += bytes.substr(row.start, row.size);
  sent_ = 0;
  rows_.clear();
  held_.clear();
}

}  // namespace kopi::postgres
