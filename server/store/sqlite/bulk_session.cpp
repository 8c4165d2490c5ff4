#include "store/sqlite/bulk_session.h"

#include <thread>
#include <utility>

namespace kopi::sqlite {
namespace {

using std::chrono::milliseconds;

// Long transactions spread the cost of syncing; short ones bound the log, and others' waiting.
constexpr milliseconds kLongestTransaction{400};
constexpr milliseconds kShortestTransaction{50};
// How long single writes may keep bulk work waiting between two of its transactions.
constexpr milliseconds kLongestPause{50};
constexpr int kBulkCacheMegabytes = 16;

}  // namespace

BulkSession::BulkSession(std::unique_ptr<LockFile> locks, const std::string& path,
                         const Connection::Settings& settings)
    : locks_(std::move(locks)),
      connection_(path, {kBulkCacheMegabytes, settings.durable, settings.find_entries}) {}

std::unique_ptr<BulkSession> BulkSession::try_begin(const std::string& path,
                                                    const Connection::Settings& settings) {
  auto locks = std::make_unique<LockFile>(path);
  if (!locks->try_take(LockFile::Lock::kBulk)) return nullptr;
  return std::make_unique<BulkSession>(std::move(locks), path, settings);
}

std::unique_ptr<BulkSession> BulkSession::begin(const std::string& path,
                                                const Connection::Settings& settings,
                                                const Progress& progress) {
  for (;;) {
    if (auto session = try_begin(path, settings)) return session;
    progress.report({"waiting for another import or deletion"});
    std::this_thread::sleep_for(milliseconds(10));
  }
}

void BulkSession::begin_transaction() {
  const Clock::time_point deadline = Clock::now() + kLongestPause;
  while (locks_->held_by_another(LockFile::Lock::kWaiting) && Clock::now() < deadline) {
    std::this_thread::sleep_for(milliseconds(1));
  }
  transaction_.emplace(connection_, Transaction::Mode::kWrite);
  began_ = Clock::now();
}

void BulkSession::end_step() {
  const Clock::duration held = Clock::now() - began_;
  if (held > kLongestTransaction ||
      (held > kShortestTransaction && locks_->held_by_another(LockFile::Lock::kWaiting))) {
    commit();
  }
}

void BulkSession::commit() {
  if (!transaction_) return;
  transaction_->commit();
  transaction_.reset();
}

}  // namespace kopi::sqlite
