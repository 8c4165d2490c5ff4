// Has collections time-stamped. First each record that is new or has changed gets a leaf at the end
// of its collection's tree; then the root goes to the authority. Leaves prove nothing until a reply
// is accepted, and after a failure the next try finds them there.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/requests.h"
#include "core/receipt/receipt.h"
#include "store/seal_tables.h"
#include "store/store.h"

namespace kopi {

struct Authority {
  // Sends a request and returns the reply, or throws StampError.
  std::function<std::string(const std::string& request, const Progress&)> ask;
  std::string trusted;  // Certificates.
};

struct SealRequest {
  std::int64_t tree = 0;
  std::int64_t size = 0;
  std::string bytes;
  std::uint64_t left_out = 0;  // Records that were changed behind kopi's back.
};

struct Sealed {
  Seal seal;
  std::uint64_t left_out = 0;
};

struct SealPage {
  std::vector<Seal> seals;
  std::optional<std::string> next_cursor;
};

// A part of the Catalog, which it must not outlive. It also throws StampError.
class Sealing {
 public:
  explicit Sealing(Store& store) : store_(store) {}

  Sealed seal(const std::string& collection, const Authority& authority, const Progress& progress,
              const Actor& by = {});
  // Asks the authority only if there is something new to prove.
  void seal_if_changed(const std::string& collection, const Authority& authority,
                       const Progress& progress);

  // The same by hand. Only the reply to the last request is accepted, and only once.
  SealRequest request(const std::string& collection, const Progress& progress);
  Sealed accept(const std::string& collection, std::string_view reply, std::string_view trusted,
                const Actor& by = {});

  // In the order in which they were accepted.
  SealPage list(const std::string& collection, const Page& page);
  Receipt receipt(PuzzleId id);

 private:
  SealRequest prepare(const std::string& collection, const Progress& progress);
  Sealed keep(const SealRequest& request, std::string_view reply, std::string_view trusted,
              const Actor& by, bool by_hand = false);

  Store& store_;
};

}  // namespace kopi
