// OpenSudoku files. pugixml fetches nothing and expands only the five built-in entities.

#include <fmt/format.h>

#include <pugixml.hpp>

#include "core/formats/metadata/metadata_builder.h"
#include "core/formats/parse/cells.h"
#include "core/formats/parse/diagnostics.h"
#include "core/formats/parse/parser.h"
#include "core/text/text.h"

namespace kopi {
namespace {

// A game is 81 cells, or a saved one: for each cell its value, its notes and whether it is
// editable.
Clues read_game_data(std::string_view data) {
  if (const auto clues = read_grid_value(data)) return *clues;
  if (!contains(data, '|')) throw InputError(why_not_grid(data));
  if (data.starts_with("version:")) {
    data.remove_prefix(
        std::min(data.find_first_of(" \r\n", data.find_first_of("0123456789")), data.size()));
  }
  const std::vector<std::string_view> parts = split_words(trimmed(data), "|");
  const std::size_t stride = parts.size() / kCells;
  if (parts.size() % kCells != 0 || stride < 3 || stride > 4) {
    throw InputError(fmt::format(
        "the saved game has {} values, expected three for each of 81 cells", parts.size()));
  }
  Clues clues;
  for (int cell = 0; cell < kCells; ++cell) {
    const std::string_view value = parts[cell * stride];
    const std::string_view editable = parts[(cell + 1) * stride - 1];
    if (value.size() != 1 || !is_digit(value[0]) || !is_one_of(editable, {"0", "1"})) {
      throw InputError(
          fmt::format("cell {} of the saved game is not value|notes|editable", cell + 1));
    }
    if (editable == "0") clues.grid.cells[cell] = cell_digit(value[0]);
    clues.had_entries |= editable == "1" && value != "0";
  }
  return clues;
}

// The next node in the order of the text; it does not recurse, so depth is no danger.
pugi::xml_node next_xml_node(pugi::xml_node node) {
  if (!node.first_child().empty()) return node.first_child();
  while (!node.empty() && node.next_sibling().empty()) node = node.parent();
  return node.next_sibling();
}

class XmlParser final : public Parser {
 public:
  XmlParser(TextInput& input, ParseOutput& output) : output_(output) {
    constexpr std::ptrdiff_t kMaxNodes = 2'000'000;
    for (std::size_t wanted = kHeadSize; text_.size() <= kMaxDocument; wanted *= 4) {
      text_ = input.ahead(std::min(wanted, kMaxDocument + 1));
      if (text_.size() < wanted) break;
    }
    if (text_.size() > kMaxDocument || std::count_if(text_.begin(), text_.end(), [](char c) {
                                         return c == '<' || c == '=';
                                       }) > kMaxNodes) {
      throw LimitError(
          fmt::format("XML is over the limit of {} MiB or {} tags and attributes; split the file",
                      kMaxDocument >> 20, kMaxNodes));
    }
    load();
  }

  bool advance() override {
    if (node_.empty()) return false;
    const bool game = lowercase(node_.name()) == "game";
    const std::uint64_t line = line_at(node_.offset_debug());
    output_.attempt(line, [&] { game ? read_game(line) : check_other(line); });
    node_ = next_xml_node(node_);
    return true;
  }

 private:
  void load() {
    if (const std::size_t at = text_.find("<!ENTITY"); at != text_.npos) {
      throw InputError("XML entities are not supported; write their text out", {line_at(at)});
    }
    if (const std::size_t at = text_.find('\0'); at != text_.npos) {
      throw InputError("the XML holds a NUL character", {line_at(at)});
    }
    const pugi::xml_parse_result result =
        document_.load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!result)
      throw InputError(fmt::format("invalid XML: {}", lowercase(result.description())),
                       {line_at(result.offset)});
    node_ = document_.document_element();
    if (lowercase(node_.name()) != "opensudoku") {
      throw InputError(fmt::format("the XML starts with {}; only OpenSudoku XML is supported",
                                   excerpt(node_.name())),
                       {line_at(node_.offset_debug())});
    }
  }

  // Offsets come in ascending order.
  std::uint64_t line_at(std::size_t offset) {
    offset = std::clamp(offset, counted_to_, text_.size());
    if (offset > counted_to_ && text_.substr(offset - 1).starts_with("\r\n")) --offset;
    line_ += count_line_ends(text_.substr(counted_to_, offset - counted_to_));
    counted_to_ = offset;
    return line_;
  }

  void read_game(std::uint64_t line) {
    if (!node_.find_child([](pugi::xml_node child) { return child.type() == pugi::node_element; })
             .empty()) {
      throw InputError("a game has elements inside it, which OpenSudoku does not write");
    }
    const Clues clues = read_game_data(node_.attribute("data").value());
    if (clues.had_entries) output_.notice(kEntriesLeftOut, line);
    MetadataBuilder about;
    for (const pugi::xml_attribute attribute : node_.attributes()) {
      refuse_variant_field(attribute.name(), role_of(attribute.name()), attribute.value());
      // The rest is about one player's game, not the puzzle.
      if (!is_one_of(attribute.name(), {"data", "state", "time", "last_played", "command_stack"})) {
        about.add(attribute.name(), attribute.value());
      }
    }
    if (lowercase(node_.parent().name()) == "folder")
      about.add("folder", node_.parent().attribute("name").value());
    about.inherit(collection(), true);
    output_.add(clues.grid, line, about.build(output_, line), span_of_game());
  }

  // What the elements beside the games say about them all.
  const MetadataBuilder& collection() {
    if (collection_) return *collection_;
    collection_.emplace();
    for (const pugi::xml_node child : document_.document_element().children()) {
      const std::string name = lowercase(child.name());
      if (child.type() != pugi::node_element || name == "game" || name == "folder") continue;
      collection_->add(child.name(), name == "created" ? Role::kDate : role_of(name),
                       child.child_value());
    }
    return *collection_;
  }

  void check_other(std::uint64_t line) {
    if (holds_puzzle(node_.value())) output_.pass_over(node_.value(), line);
    for (const pugi::xml_attribute attribute : node_.attributes()) {
      if (holds_puzzle(attribute.value())) output_.pass_over(attribute.value(), line);
    }
  }

  Span span_of_game() const {
    const std::size_t name = node_.offset_debug();
    std::size_t end = name;
    for (char quote = 0; end < text_.size() && (quote != 0 || text_[end] != '>'); ++end) {
      if (quote == 0 ? contains("\"'", text_[end]) : text_[end] == quote)
        quote = quote == 0 ? text_[end] : 0;
    }
    if (text_[end - 1] != '/')
      end = text_.find('>', text_.find(std::string("</") + node_.name(), end));
    // The indentation and line end in front of it go too.
    return {text_.find_last_not_of(" \t\r\n", name - 2) + 1, std::min(end, text_.size() - 1) + 1};
  }

  ParseOutput& output_;
  std::string_view text_;
  pugi::xml_document document_;
  pugi::xml_node node_;
  std::optional<MetadataBuilder> collection_;
  std::size_t counted_to_ = 0;
  std::uint64_t line_ = 1;
};

}  // namespace

std::unique_ptr<Parser> make_xml_parser(TextInput& input, ParseOutput& output) {
  const std::string_view head = trimmed(head_of(input));
  const bool xml = head.starts_with("<?") || head.starts_with("<!") ||
                   (head.starts_with('<') && contains(head, "<opensudoku"));
  if (!output.options().format && !xml) return nullptr;
  return std::make_unique<XmlParser>(input, output);
}

}  // namespace kopi
