#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/puzzle/board.h"

// Which words name which rules, in a type column, a caption or a link.
namespace kopi {

struct NamedRules {
  bool diagonal = false;
  bool windows = false;
  // These two need shapes that no word can give.
  bool regions = false;
  bool cages = false;
  std::string_view unknown;  // The first that kopi does not know, such as "anti-knight".

  // For those that it knows, as the notation has them: "/diagonal/windows".
  std::string notation() const;
  // The first that `board` does not have and that words cannot give it; empty if there is none.
  std::string_view lacking_in(const Board& board) const;

  friend bool operator==(const NamedRules&, const NamedRules&) = default;
};

// Looks for whole words, in any case and however they are joined: "Anti Knight", "killersudoku".
// They are added to `named`.
NamedRules rules_named_in(std::string_view text, NamedRules named = {});

// What `board` is under a heading, which may be a mere title: it has the named rules if it has
// exactly one solution with them, and else stays as it is if it has exactly one without. Nothing if
// neither holds, for then it is some other variant. Costs nothing unless a rule is named.
std::optional<Board> under_heading(const Board& board, const NamedRules& named);

}  // namespace kopi
