#include "core/support/read_cache.h"

#include <gtest/gtest.h>

#include <random>
#include <string>

namespace kopi::test {
namespace {

TEST(ReadCache, GivesTheBytesOfAFileLargerThanItself) {
  std::mt19937_64 random(1);
  std::string bytes(5'000'001, '\0');
  for (char& byte : bytes) byte = static_cast<char>(random());
  File file = File::temporary();
  file.write(bytes);
  const ReadCache cache;
  for (int i = 0; i < 3000; ++i) {
    std::string read(random() % 10'000, '\0');
    const std::size_t last = bytes.size() - read.size();
    const std::size_t offset = i % 100 == 0 ? last : random() % last;
    cache.read(file, offset, read);
    ASSERT_TRUE(read == bytes.substr(offset, read.size())) << offset;
  }
}

}  // namespace
}  // namespace kopi::test
