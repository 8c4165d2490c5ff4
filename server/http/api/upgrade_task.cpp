#include "http/api/upgrade_task.h"

#include <chrono>
#include <string>

#include "http/api/background.h"

namespace kopi::http {
namespace {

void upgrade_until_done(Resources& resources, const std::stop_token& stop) {
  ProgressBoard::Entry entry(resources.progress, "upgrade");
  const Progress progress = until_stopped(stop, &entry);
  while (!stop.stop_requested()) {
    try {
      return resources.catalog.finish_upgrade(progress);
    } catch (const std::exception& error) {
      // A full disk or a lost connection may well pass.
      entry.update({std::string("waiting to try again: ") + error.what()});
      rest_until(Clock::now() + std::chrono::minutes(1), stop);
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
