#include "http/api/progress_board.h"

namespace kopi::http {

ProgressBoard::Entry::Entry(ProgressBoard& board, const std::string& id) : board_(board) {
  const std::scoped_lock lock(board_.mutex_);
  place_ = board_.states_.emplace(id, State());
}

ProgressBoard::Entry::~Entry() {
  const std::scoped_lock lock(board_.mutex_);
  board_.states_.erase(place_);
}

void ProgressBoard::Entry::update(const Progress::Step& step) {
  const std::scoped_lock lock(board_.mutex_);
  place_->second = {std::string(step.phase), step.puzzles, step.fraction};
}

std::optional<ProgressBoard::State> ProgressBoard::find(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  const auto found = states_.find(id);
  return found == states_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace kopi::http
