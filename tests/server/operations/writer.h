#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "support/client.h"
#include "support/random_grids.h"

namespace kopi::test {

// Stores and deletes puzzles or whole collections at random, and remembers what the server
// acknowledged. Several can work at once, each on a thread and under a name of its own.
class Writer {
 public:
  enum class Unit : std::uint8_t { kPuzzle, kCollection };

  Writer(Unit unit, int seed);

  // One write. False if it got no answer, which leaves it in doubt.
  bool write(Client& client);
  // Expects every acknowledged write to hold, and one in doubt to be there whole or not at all.
  // Returns how many of its puzzles are stored.
  std::size_t verify(Client& client);

  int acknowledged() const { return acknowledged_; }

 private:
  using Content = std::vector<std::string>;  // Grids, in order.

  HttpResponse store(Client& client, const std::string& name, const std::vector<Grid>& grids) const;
  HttpResponse erase(Client& client, const std::string& name) const;
  Content stored_under(Client& client, const std::string& name) const;

  const Unit unit_;
  const int seed_;
  Random random_;
  int next_name_ = 0;
  std::atomic<int> acknowledged_ = 0;
  // A single puzzle's name is its author.
  std::map<std::string, Content> kept_;
  std::vector<std::string> deleted_;
  std::optional<std::string> in_doubt_;
};

}  // namespace kopi::test
