#include "http/api/seal_task.h"

#include <algorithm>
#include <chrono>
#include <set>
#include <string>

#include "http/api/background.h"

namespace kopi::http {
namespace {

// Tries each collection that is not in `done`, and returns whether all are now.
bool seal_the_rest(Resources& resources, std::set<std::string>& done, const std::stop_token& stop) {
  const Progress progress = until_stopped(stop);
  bool is_whole = true;
  const auto attempt = [&](const auto& work) {
    try {
      if (!stop.stop_requested()) work();
    } catch (const NotFound&) {
      is_whole = false;  // It was renamed or deleted meanwhile.
    } catch (const std::exception& error) {
      is_whole = false;
      if (stop.stop_requested()) return;
      resources.log.record({.id = "seal", .client = "-", .status = 502, .note = error.what()});
    }
  };
  attempt([&] {
    Page page;
    do {
      const CollectionPage some = resources.catalog.collections(page);
      for (const Collection& one : some.collections) {
        if (done.contains(one.name)) continue;
        attempt([&] {
          resources.catalog.sealing().seal_if_changed(one.name, *resources.authority, progress);
          done.insert(one.name);
        });
      }
      page.cursor = some.next_cursor;
    } while (page.cursor);
  });
  return is_whole;
}

void seal_daily(Resources& resources, const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    const Clock::time_point next = Clock::now() + resources.options.seal_interval;
    std::set<std::string> done;
    Duration pause = std::chrono::seconds(2);
    while (!seal_the_rest(resources, done, stop) && Clock::now() + pause < next &&
           rest_until(Clock::now() + pause, stop))
      pause = std::min<Duration>(2 * pause, std::chrono::hours(1));
    rest_until(next, stop);
  }
}

}  // namespace

std::jthread start_sealing(Resources& resources) {
  if (!resources.authority) return {};
  return std::jthread([&resources](const std::stop_token& stop) { seal_daily(resources, stop); });
}

}  // namespace kopi::http
