#include "render/words/phrases.h"

#include <fmt/format.h>

namespace kopi::render {

std::string number(std::uint64_t count) {
  std::string digits = std::to_string(count);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string counted(std::uint64_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", number(count), count == 1 ? one : many);
}

std::string sentence(std::string clause) {
  if (!clause.empty() && clause[0] >= 'a' && clause[0] <= 'z') clause[0] += 'A' - 'a';
  return clause + '.';
}

std::string printable(std::string_view text) {
  // The embeddings, overrides and isolates of bidirectional text, in UTF-8.
  const auto reorders_text = [](std::string_view bytes) {
    if (bytes.size() != 3 || bytes[0] != '\xe2') return false;
    const auto last = static_cast<unsigned char>(bytes[2]);
    return (bytes[1] == '\x80' && last >= 0xaa && last <= 0xae) ||
           (bytes[1] == '\x81' && last >= 0xa6 && last <= 0xa9);
  };
  std::string safe;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    // U+0080 to U+009F are control characters too.
    if (byte == 0xc2 && i + 1 < text.size() && static_cast<unsigned char>(text[i + 1]) < 0xa0) {
      safe += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[++i]));
    } else if (const std::string_view three = text.substr(i, 3); reorders_text(three)) {
      safe += fmt::format("\\u20{:02x}", (three[1] & 1) << 6 | (three[2] & 0x3f));
      i += 2;
    } else if (byte < ' ' || byte == 0x7f) {
      safe += fmt::format("\\x{:02x}", byte);
    } else {
      safe += text[i];
    }
  }
  return safe;
}

std::string transform_text(const Operations& operations) {
  std::string text;
  for (const Operation& operation : operations)
    text += (text.empty() ? "" : ", ") + operation.text();
  return text;
}

std::string cage_text(const CellGroup& cage, int side) {
  std::string text = fmt::format("the cage of {} in", cage.sum);
  for (const int cell : cage.cells)
    text += fmt::format(" r{}c{}", cell / side + 1, cell % side + 1);
  return text;
}

std::string clues_text(const std::vector<Clue>& clues, std::span<const CellGroup> cages, int side) {
  std::string text;
  for (const Clue& clue : clues) {
    text += fmt::format("{}r{}c{}={}", text.empty() ? "" : ", ", clue.row, clue.column, clue.digit);
  }
  for (const CellGroup& cage : cages) text += (text.empty() ? "" : ", ") + cage_text(cage, side);
  return text;
}

}  // namespace kopi::render
