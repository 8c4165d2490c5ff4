// A part of a workbook, pulled tag by tag from expat: a sheet can be far too large to hold as a
// tree.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/formats/archive/zip_file.h"

struct XML_ParserStruct;

namespace kopi {

class XmlStream {
 public:
  // Throws InputError if the zip, which must outlive it, has no such part.
  XmlStream(ZipFile& zip, const std::string& part);
  XmlStream(const XmlStream&) = delete;
  XmlStream& operator=(const XmlStream&) = delete;

  // Moves to the next opening tag or piece of text inside the element that is at `depth`. False
  // once that element closes. The document is at depth 0.
  bool next_in(int depth);
  // Moves past the end of the current element, and gives all the text in it.
  std::string take_text();
  void skip();

  int depth() const { return depth_; }
  // Names are without their prefixes. Views last until the next move.
  bool at(std::string_view name) const { return event().kind == Kind::kOpen && content() == name; }
  std::string_view attribute(std::string_view name) const;  // Empty if missing.
  std::string_view text() const { return event().kind == Kind::kText ? content() : ""; }

 private:
  enum class Kind : std::uint8_t { kOpen, kClose, kText };
  // Its part of `strings_` is the text, or the names and values, each ending in a NUL.
  struct Event {
    Kind kind = Kind::kClose;
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  const Event& event() const { return events_[next_ - 1]; }
  std::string_view content() const { return &strings_[event().begin]; }
  bool parse_more();

  std::string part_;
  std::unique_ptr<ByteSource> bytes_;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_ParserStruct*)> parser_;
  std::vector<Event> events_;
  std::string strings_;
  std::size_t next_ = 0;
  int depth_ = 0;
  bool ended_ = false;
};

// Appends to the text of a cell; throws LimitError once that is too long.
void append_bounded(std::string& text, std::string_view more);
inline constexpr std::size_t kMaxRowBytes = 1 << 20;

}  // namespace kopi
