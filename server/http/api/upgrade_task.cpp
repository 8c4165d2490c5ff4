#include "http/api/upgrade_task.h"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <stdexcept>
#include <string>

namespace kopi::http {
namespace {

void upgrade_until_done(Resources& resources, const std::stop_token& stop) {
  ProgressBoard::Entry entry(resources.progress, "upgrade");
  const Progress progress([&](const Progress::Step& step) {
    if (stop.stop_requested()) throw std::runtime_error("the service is stopping");
    entry.update(step);
  });
  std::mutex mutex;
  std::unique_lock lock(mutex);
  while (!stop.stop_requested()) {
    try {
      return resources.catalog.finish_upgrade(progress);
    } catch (const std::exception& error) {
      // A full disk or a lost connection may well pass.
      entry.update({std::string("waiting to try again: ") + error.what()});
      std::condition_variable_any().wait_for(lock, stop, std::chrono::minutes(1),
                                             [] { return false; });
    }
  }
}

}  // namespace

UpgradeTask::UpgradeTask(Resources& resources)
    : thread_([&resources, this](const std::stop_token& stop) {
        upgrade_until_done(resources, stop);
        done_.set_value();
      }) {
  done_.get_future().wait_for(std::chrono::seconds(3));
}

}  // namespace kopi::http
