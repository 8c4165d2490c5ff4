// The proof that one text existed by some time. Checking it needs no database.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/receipt/time_stamp.h"

namespace kopi {

struct Receipt {
  std::string leaf;
  std::uint64_t index = 0;
  std::uint64_t size = 0;
  std::vector<Digest> path;
  std::string token;
};

// JSON on one line, with no line end.
std::string encode_receipt(const Receipt& receipt);
// These throw StampError.
Receipt decode_receipt(std::string_view json);
TimeStamp verify_receipt(const Receipt& receipt, std::string_view trusted);

}  // namespace kopi
