#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kopi {

class JsonDocument;

// A value of a JsonDocument; it lasts until that loads another text.
class JsonValue {
 public:
  JsonValue(const JsonDocument& document, std::uint32_t index)
      : document_(&document), index_(index) {}

  bool is_object() const { return raw().front() == '{'; }
  bool is_array() const { return raw().front() == '['; }
  bool is_string() const { return raw().front() == '"'; }
  bool is_null() const { return raw().front() == 'n'; }
  bool is_scalar() const { return !is_object() && !is_array(); }

  std::string_view raw() const;
  // A string's content, or else the JSON without spacing. Numbers keep every digit.
  std::string text() const;
  // Only for a member of an object.
  std::string name() const;

  std::size_t size() const;
  std::vector<JsonValue> children() const;
  std::optional<JsonValue> member(std::string_view name) const;

  // Offsets in the document's text. A member starts with its name.
  std::size_t begin() const;
  std::size_t member_begin() const;
  std::size_t end() const;

  // Values count from 0 in the order of the text.
  std::uint32_t index() const { return index_; }

 private:
  const JsonDocument* document_;
  std::uint32_t index_;
};

// Valid JSON with the place of each value in its text, which nlohmann::json does not keep. That
// library judges the syntax and decodes escapes.
class JsonDocument {
 public:
  // `text` starts on `line` and must outlive the values. Throws InputError or LimitError.
  void load(std::string_view text, std::uint64_t line, int max_depth);

  JsonValue root() const { return {*this, 0}; }
  std::size_t size() const { return nodes_.size(); }

 private:
  friend class JsonValue;

  struct Node {
    std::uint32_t name = 0;  // Where its name starts; equal to `begin` if it has none.
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::uint32_t next = 0;  // The first node that is not inside this one.
  };

  void index_values(std::uint64_t line, int max_depth);

  std::string_view text_;
  std::vector<Node> nodes_;
};

bool is_json(std::string_view text);

[[noreturn]] void refuse_json_depth(int max_depth, std::uint64_t line);

}  // namespace kopi
