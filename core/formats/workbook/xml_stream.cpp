#include "core/formats/workbook/xml_stream.h"

#include <expat.h>
#include <fmt/format.h>

#include <new>

#include "core/text/text.h"

namespace kopi {
namespace {

std::string_view local_name(std::string_view name) {
  return name.substr(name.find(':') + 1);
}

}  // namespace

XmlStream::XmlStream(ZipFile& zip, const std::string& part)
    : part_(part), parser_(XML_ParserCreate(nullptr), XML_ParserFree) {
  const ZipFile::Item* item = zip.find(part);
  if (item == nullptr)
    throw InputError(fmt::format("the workbook is damaged: it lacks {}", excerpt(part)));
  if (!parser_) throw std::bad_alloc();
  bytes_ = zip.open(*item);
  XML_SetUserData(parser_.get(), this);
  XML_SetElementHandler(
      parser_.get(),
      [](void* user, const char* name, const char** attributes) {
        auto& self = *static_cast<XmlStream*>(user);
        const std::size_t begin = self.strings_.size();
        self.strings_.append(local_name(name)) += '\0';
        for (; *attributes != nullptr; attributes += 2) {
          self.strings_.append(local_name(attributes[0])) += '\0';
          self.strings_.append(attributes[1]) += '\0';
        }
        self.events_.push_back({Kind::kOpen, begin, self.strings_.size()});
      },
      [](void* user, const char*) { static_cast<XmlStream*>(user)->events_.emplace_back(); });
  XML_SetCharacterDataHandler(parser_.get(), [](void* user, const char* text, int size) {
    auto& self = *static_cast<XmlStream*>(user);
    self.events_.push_back({Kind::kText, self.strings_.size()});
    self.strings_.append(text, size) += '\0';
  });
  // No workbook defines entities, and they can blow a few bytes up.
  XML_SetEntityDeclHandler(parser_.get(), [](void* user, auto...) {
    XML_StopParser(static_cast<XmlStream*>(user)->parser_.get(), XML_FALSE);
  });
}

bool XmlStream::parse_more() {
  constexpr int kChunk = 1 << 16;
  events_.clear();
  strings_.clear();
  next_ = 0;
  for (std::size_t fed = 0; events_.empty() && !ended_;) {
    auto* buffer = static_cast<char*>(XML_GetBuffer(parser_.get(), kChunk));
    if (buffer == nullptr) throw std::bad_alloc();
    const std::size_t count = bytes_->read({buffer, kChunk});
    ended_ = count == 0;
    if (XML_ParseBuffer(parser_.get(), static_cast<int>(count), ended_ ? 1 : 0) != XML_STATUS_OK) {
      throw InputError(fmt::format("the workbook is damaged: {} in {}",
                                   XML_ErrorString(XML_GetErrorCode(parser_.get())),
                                   excerpt(part_)));
    }
    fed += count;
    if (fed > 4 * kMaxRowBytes)
      throw LimitError("a tag of the workbook is over the limit of 4 MiB");
  }
  return !events_.empty();
}

bool XmlStream::next_in(int depth) {
  constexpr int kMaxDepth = 256;
  while (next_ < events_.size() || parse_more()) {
    const Kind kind = events_[next_++].kind;
    if (kind == Kind::kOpen && ++depth_ > kMaxDepth)
      throw LimitError(
          fmt::format("the workbook is nested over the limit of {} levels", kMaxDepth));
    if (kind != Kind::kClose) return true;
    if (--depth_ < depth) break;
  }
  return false;
}

std::string XmlStream::take_text() {
  std::string all;
  for (const int element = depth_; next_in(element);) append_bounded(all, text());
  return all;
}

void XmlStream::skip() {
  for (const int element = depth_; next_in(element);) {
  }
}

std::string_view XmlStream::attribute(std::string_view name) const {
  for (std::size_t at = event().begin + content().size() + 1; at < event().end;) {
    const std::string_view key = &strings_[at];
    const std::string_view value = &strings_[at + key.size() + 1];
    if (key == name) return value;
    at += key.size() + value.size() + 2;
  }
  return {};
}

void append_bounded(std::string& text, std::string_view more) {
  if (text.size() + more.size() > kMaxRowBytes)
    throw LimitError("a cell is over the limit of 1 MiB");
  text += more;
}

}  // namespace kopi
