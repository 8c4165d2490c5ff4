#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "support/process.h"

namespace kopi::test {

// Runs kopi, expects `status`, and returns its standard output.
inline std::string output_of(const std::vector<std::string>& arguments,
                             const std::string& input = {}, int status = 0) {
  const Finished finished = run_kopi(arguments, input);
  EXPECT_EQ(finished.status, status) << finished.err;
  return finished.out;
}

// Runs kopi, expects it to fail without a result, and returns its message.
inline std::string refusal_of(const std::vector<std::string>& arguments,
                              const std::string& input = {}) {
  const Finished finished = run_kopi(arguments, input);
  EXPECT_EQ(finished.status, 2);
  EXPECT_EQ(finished.out, "");
  return finished.err;
}

}  // namespace kopi::test
