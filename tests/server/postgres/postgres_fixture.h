#pragma once

#include <functional>
#include <string>

#include "store_fixture.h"

namespace kopi::test {

inline constexpr const char* kNoPostgres = "run it under scripts/with-postgres";

// The StoreError that `work` throws, as its kind and message.
inline std::pair<StoreError::Kind, std::string> failure_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const StoreError& error) {
    return {error.kind(), error.what()};
  }
  throw std::logic_error("it did not fail");
}

inline auto IsFailure(StoreError::Kind kind, const std::string& words) {
  return ::testing::Pair(kind, ::testing::HasSubstr(words));
}

class Postgres : public StoreContract {
 protected:
  void SetUp() override {
    if (database_.is_file()) GTEST_SKIP() << kNoPostgres;
  }

  const std::string& url() const { return database_.location(); }
  std::string sql(const std::string& statements) const { return psql(url(), statements); }

  // Whether, before long, just so many sessions of this database meet the SQL condition.
  bool sessions_reach(int count, const std::string& condition) const {
    return eventually([&] {
      return sql("SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND " +
                 condition) == std::to_string(count);
    });
  }
};

}  // namespace kopi::test
