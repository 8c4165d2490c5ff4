#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "core/support/progress.h"

namespace kopi::http {

// How far each running request has come, under the id that its client gave it. Thread-safe.
class ProgressBoard {
 public:
  // A Progress::Step that owns its text.
  struct State {
    std::string phase = "waiting for a turn";
    std::uint64_t puzzles = 0;
    double fraction = -1;
  };

  // One request's place on the board, for as long as this lives.
  class Entry {
   public:
    Entry(ProgressBoard& board, const std::string& id);
    ~Entry();
    Entry(const Entry&) = delete;
    Entry& operator=(const Entry&) = delete;

    void update(const Progress::Step& step);

   private:
    ProgressBoard& board_;
    std::multimap<std::string, State>::iterator place_;
  };

  std::optional<State> find(const std::string& id) const;

 private:
  mutable std::mutex mutex_;
  std::multimap<std::string, State> states_;  // Clients may choose the same id.
};

}  // namespace kopi::http
