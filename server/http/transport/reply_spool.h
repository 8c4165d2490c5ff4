#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/support/file.h"
#include "http/api/admission.h"

namespace kopi::http {

// The part of a reply that a slow client has yet to take, queued on disk so that the work behind
// the reply can finish and make way. One thread at a time.
class ReplySpool {
 public:
  explicit ReplySpool(Budget& disk) : share_(disk) {}

  // False, then and ever after, if the budget or the disk has no room.
  bool push(std::string_view bytes);

  // The next bytes to send; empty if there are none.
  std::string_view front();
  void pop(std::size_t count) { front_.erase(0, count); }

 private:
  Budget::Share share_;
  std::optional<File> file_;
  bool full_ = false;
  std::uint64_t written_ = 0;
  std::uint64_t loaded_ = 0;
  std::string front_;
};

}  // namespace kopi::http
