// The vectors are those of Certificate Transparency, whose tree RFC 9162 defines. They are
// published in github.com/transparency-dev/merkle, testonly/constants.go.
#include "core/receipt/tree.h"

#include <gmock/gmock.h>

#include <string>
#include <vector>

namespace kopi {
namespace {

using namespace std::string_literals;

std::vector<Digest> published_leaves(std::size_t count) {
  std::vector<Digest> hashes;
  for (const std::string& leaf :
       {""s, "\0"s, "\x10"s, " !"s, "01"s, "@ABC"s, "PQRSTUVW"s, "`abcdefghijklmno"s})
    hashes.push_back(leaf_hash(leaf));
  hashes.resize(count);
  return hashes;
}

// The loop of section 2.1.3.2, which shares nothing with the recursion under test.
std::optional<Digest> root_by_the_rfc(Digest hash, std::uint64_t index, std::uint64_t size,
                                      const std::vector<Digest>& path) {
  const auto join = [](const Digest& a, const Digest& b) {
    return sha256("\1" + std::string(a.begin(), a.end()) + std::string(b.begin(), b.end()));
  };
  if (index >= size) return std::nullopt;
  std::uint64_t last = size - 1;
  for (const Digest& other : path) {
    if (last == 0) return std::nullopt;
    const bool is_right = index % 2 == 1 || index == last;
    hash = is_right ? join(other, hash) : join(hash, other);
    for (; is_right && index % 2 == 0 && index != 0; last /= 2) index /= 2;
    index /= 2;
    last /= 2;
  }
  return last == 0 ? std::optional(hash) : std::nullopt;
}

TEST(Tree, HasThePublishedRoots) {
  std::size_t size = 0;
  for (const char* root : {"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",
                           "6e340b9cffb37a989ca544e6bb780a2c78901d3fb33738768511a30617afa01d",
                           "fac54203e7cc696cf0dfcb42c92a1d9dbaf70ad9e621f4bd8d98662f00e3c125",
                           "aeb6bcfe274b70a14fb067a5e5578264db0fa9b51af5e0ba159158f329e06e77",
                           "d37ee418976dd95753c1c73862b9398fa2a2cf9b4ff0fdfe8b30cd95209614b7",
                           "4e3bbb1f7b478dcfe71fb631631519a3bca12c9aefca1612bfce4c13a86264d4",
                           "76e67dadbcdf1e10e1b74ddc608abd2f98dfb16fbce75277b5232a127f2087ef",
                           "ddb89be403809e325750d3d263cd78929c2942b7942a34b77e122c9594a74c8c",
                           "5dc9da79a70659a9ad559cb701ded9a2ab9d823aad2f4960cfe370eff4604328"})
    EXPECT_EQ(to_hex(tree_root(published_leaves(size++))), root);
}

TEST(Tree, HasThePublishedPaths) {
  const auto path = [](std::uint64_t index, std::size_t size) {
    std::vector<std::string> hex;
    for (const Digest& hash : inclusion_path(published_leaves(size), index))
      hex.push_back(to_hex(hash));
    return hex;
  };
  using testing::ElementsAre;
  EXPECT_THAT(path(0, 1), ElementsAre());
  EXPECT_THAT(path(0, 8),
              ElementsAre("96a296d224f285c67bee93c30f8a309157f0daa35dc5b87e410b78630a09cfc7",
                          "5f083f0a1a33ca076a95279832580db3e0ef4584bdff1f54c8a360f50de3031e",
                          "6b47aaf29ee3c2af9af889bc1fb9254dabd31177f16232dd6aab035ca39bf6e4"));
  EXPECT_THAT(path(5, 8),
              ElementsAre("bc1a0643b12e4d2d7c77918f44e0f4f79a838b6cf9ec5b5c283e1f4d88599e6b",
                          "ca854ea128ed050b41b35ffc1b87b8eb2bde461e9e3b5596ece6b9d5975a0ae0",
                          "d37ee418976dd95753c1c73862b9398fa2a2cf9b4ff0fdfe8b30cd95209614b7"));
  EXPECT_THAT(path(2, 3),
              ElementsAre("fac54203e7cc696cf0dfcb42c92a1d9dbaf70ad9e621f4bd8d98662f00e3c125"));
  EXPECT_THAT(path(1, 5),
              ElementsAre("6e340b9cffb37a989ca544e6bb780a2c78901d3fb33738768511a30617afa01d",
                          "5f083f0a1a33ca076a95279832580db3e0ef4584bdff1f54c8a360f50de3031e",
                          "bc1a0643b12e4d2d7c77918f44e0f4f79a838b6cf9ec5b5c283e1f4d88599e6b"));
}

TEST(Tree, JudgesEveryPathAsTheRfcDoesAtEveryIndexAndSize) {
  std::vector<Digest> leaves;
  for (std::uint64_t size = 1; size <= 18; ++size) {
    leaves.push_back(leaf_hash(std::to_string(size)));
    for (std::uint64_t index = 0; index < size; ++index) {
      const std::vector<Digest> path = inclusion_path(leaves, index);
      ASSERT_EQ(root_from_path(leaves[index], index, size, path), tree_root(leaves));
      for (std::uint64_t claim = 0; claim < 400; ++claim) {
        ASSERT_EQ(root_from_path(leaves[index], claim / 20, claim % 20, path),
                  root_by_the_rfc(leaves[index], claim / 20, claim % 20, path));
      }
    }
  }
}

}  // namespace
}  // namespace kopi
