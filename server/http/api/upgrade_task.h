#pragma once

#include <future>
#include <thread>

#include "http/api/resources.h"

namespace kopi::http {

// Adds the indexes that an upgrade left due, while the service runs. Its progress has the id
// "upgrade". If it is stopped, the next start does the rest.
class UpgradeTask {
 public:
  // Waits a moment, so that a small database is whole before the first request.
  explicit UpgradeTask(Resources& resources);

 private:
  std::promise<void> done_;
  std::jthread thread_;
};

}  // namespace kopi::http
