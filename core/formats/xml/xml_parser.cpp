// OpenSudoku, and any other XML in which an element or an attribute is a grid.
// pugixml fetches nothing and expands only the five built-in entities.

#include <fmt/format.h>

#include <map>
#include <pugixml.hpp>
#include <utility>
#include <vector>

#include "core/formats/metadata/captions.h"
#include "core/formats/metadata/metadata_builder.h"
#include "core/formats/parse/cells.h"
#include "core/formats/parse/diagnostics.h"
#include "core/formats/parse/parser.h"
#include "core/formats/parse/symbols.h"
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
  Grid grid;
  bool had_entries = false;
  for (int cell = 0; cell < kCells; ++cell) {
    const std::string_view value = parts[cell * stride];
    const std::string_view editable = parts[(cell + 1) * stride - 1];
    if (value.size() != 1 || !is_digit(value[0]) || !is_one_of(editable, {"0", "1"})) {
      throw InputError(
          fmt::format("cell {} of the saved game is not value|notes|editable", cell + 1));
    }
    if (editable == "0") grid.cells[cell] = cell_digit(value[0]);
    had_entries |= editable == "1" && value != "0";
  }
  return {grid, had_entries};
}

// The next node in the order of the text; it does not recurse, so depth is no danger.
pugi::xml_node next_xml_node(pugi::xml_node node, bool into) {
  if (into && !node.first_child().empty()) return node.first_child();
  while (!node.empty() && node.next_sibling().empty()) node = node.parent();
  return node.next_sibling();
}

bool is_leaf(pugi::xml_node node) {
  return node.find_child([](pugi::xml_node child) { return child.type() == pugi::node_element; })
      .empty();
}

// True if a neighbour has the same name, which makes the two items of a list.
bool has_twin(pugi::xml_node node) {
  return std::string_view(node.name()) == node.next_sibling().name() ||
         std::string_view(node.name()) == node.previous_sibling().name();
}

std::string_view first_attribute(pugi::xml_node node, std::initializer_list<const char*> names) {
  for (const char* name : names) {
    if (!node.attribute(name).empty()) return node.attribute(name).value();
  }
  return {};
}

// The plain children that share a name, but for its number: rows or cells, without a title beside
// them.
std::vector<pugi::xml_node> like_leaves(pugi::xml_node node) {
  std::map<std::string_view, std::vector<pugi::xml_node>> by_name;
  for (const pugi::xml_node child : node.children()) {
    if (child.type() == pugi::node_element && is_leaf(child))
      by_name[trimmed(child.name(), "0123456789_-")].push_back(child);
  }
  const auto most =
      std::ranges::max_element(by_name, {}, [](const auto& named) { return named.second.size(); });
  return most == by_name.end() ? std::vector<pugi::xml_node>() : most->second;
}

// The grid that these rows or cells make. Empty if they make none.
std::string grid_of_leaves(const std::vector<pugi::xml_node>& leaves) {
  if (leaves.size() > kMostCells) return {};
  std::string cells;
  std::vector<Triple> triples;
  for (const pugi::xml_node leaf : leaves) {
    std::string_view text = trimmed(leaf.text().get());
    if (text.empty())
      text = first_attribute(leaf,
                             {"value", "val", "v", "digit", "data", "cells", "values", "digits"});
    if (text.size() > 3 * kMaxSide) return {};
    if (text.empty() ||
        is_one_of(first_attribute(leaf, {"given", "fixed", "clue"}), {"false", "0"}))
      text = ".";
    cells.append(text) += ' ';
    const std::string_view row = first_attribute(leaf, {"row", "r", "y"});
    const std::string_view column = first_attribute(leaf, {"col", "column", "c", "x"});
    if (row.size() == 1 && column.size() == 1 && text.size() == 1 && is_digit(row[0]) &&
        is_digit(column[0]))
      triples.push_back({row[0] - '0', column[0] - '0', cell_digit(text[0])});
  }
  const bool are_placed = triples.size() == leaves.size() && !triples.empty();
  if (are_placed && triples.size() != kCells && contains(cells, '.'))
    std::erase_if(triples, [](const Triple& triple) { return triple[2] == 0; });
  if (const auto grid = are_placed ? grid_of_triples(triples) : std::nullopt) return grid->text();
  // Small puzzles are as short as the rows of a large one.
  const bool are_puzzles =
      !leaves.empty() && read_other_cells(leaves[0].text().get()) && !read_grid_value(cells);
  return holds_puzzle(cells) && triples.empty() && !are_puzzles ? cells : "";
}

// The text of an element, or the grid that its children or theirs make. Empty if they make none.
std::string value_of(pugi::xml_node node) {
  if (is_leaf(node)) return std::string(trimmed(node.text().get()));
  if (std::string own = grid_of_leaves(like_leaves(node)); !own.empty()) return own;
  std::vector<pugi::xml_node> cells;
  for (const pugi::xml_node child : node.children()) {
    const std::vector<pugi::xml_node> inner = like_leaves(child);
    // That child is a grid itself, and has its own turn.
    if (cells.size() > kMostCells || !grid_of_leaves(inner).empty()) return {};
    if (inner.size() >= kSide - 1 || has_twin(child))
      cells.insert(cells.end(), inner.begin(), inner.end());
  }
  return grid_of_leaves(cells);
}

// What an element's attributes and plain children say of the puzzles in it. Grids are left out.
MetadataBuilder describe_element(pugi::xml_node node) {
  MetadataBuilder about;
  const auto add = [&about](const char* name, std::string_view value) {
    if (role_of(name) == Role::kRule || !holds_puzzle(value)) about.add(name, value);
  };
  for (const pugi::xml_attribute attribute : node.attributes())
    add(attribute.name(), attribute.value());
  for (const pugi::xml_node child : node.children()) {
    if (child.type() != pugi::node_element) continue;
    if (role_of(child.name()) == Role::kRule && !is_leaf(child)) add(child.name(), "yes");
    if (is_leaf(child) && !has_twin(child)) add(child.name(), child.text().get());
  }
  return about;
}

// True if no more than one child is, or may hold, a puzzle.
bool holds_one_puzzle(pugi::xml_node node) {
  return std::ranges::count_if(node, [](pugi::xml_node child) {
           const bool grid =
               !is_leaf(child) || content_of(child.text().get()) >= Content::kDamaged ||
               std::any_of(child.attributes_begin(), child.attributes_end(),
                           [](pugi::xml_attribute a) { return holds_puzzle(a.value()); });
           return could_be_puzzle(role_of(child.name())) && (grid || has_twin(child));
         }) <= 1;
}

class XmlParser final : public Parser {
 public:
  XmlParser(TextInput& input, ParseOutput& output) : output_(output) {
    constexpr std::ptrdiff_t kMaxNodes = 2'000'000;
    for (std::size_t wanted = kHeadSize; text_.size() <= kMaxDocument; wanted *= 4) {
      text_ = input.ahead(std::min(wanted, kMaxDocument + 1));
      if (text_.size() < wanted) break;
    }
    if (text_.size() > kMaxDocument ||
        std::ranges::count_if(text_, [](char c) { return c == '<' || c == '='; }) > kMaxNodes) {
      throw LimitError(
          fmt::format("XML is over the limit of {} MiB or {} tags and attributes; split the file",
                      kMaxDocument >> 20, kMaxNodes));
    }
    load();
  }

  bool advance() override {
    if (node_.empty()) return false;
    const std::uint64_t line = line_at(node_.offset_debug());
    bool into = true;
    output_.attempt(line, [&] {
      if (!open_sudoku_) return read_element(line, into);
      lowercase(node_.name()) == "game" ? read_game(line) : check_other(line);
    });
    node_ = next_xml_node(node_, into);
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
    open_sudoku_ = lowercase(node_.name()).starts_with("opensudoku");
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
    if (!is_leaf(node_)) {
      throw InputError("a game has elements inside it, which OpenSudoku does not write");
    }
    const Clues clues = read_game_data(first_attribute(node_, {"data", "cells_data"}));
    if (clues.had_entries) output_.notice(kEntriesLeftOut, line);
    MetadataBuilder about;
    for (const pugi::xml_attribute attribute : node_.attributes()) {
      // The rest is about one player's game, not the puzzle.
      if (!is_one_of(attribute.name(),
                     {"data", "cells_data", "state", "time", "last_played", "command_stack"})) {
        about.add(attribute.name(), attribute.value());
      }
    }
    if (lowercase(node_.parent().name()) == "folder")
      about.add("folder", first_attribute(node_.parent(), {"name", "folder_name"}));
    about.inherit(collection(), true);
    about.rules.form = clues.form;
    output_.add(clues.grid, line, about.build(output_, line), span_of(node_), {}, about.rules);
  }

  // Clears `into` if the text of the element is a grid, which is then done with.
  void read_element(std::uint64_t line, bool& into) {
    if (node_.type() != pugi::node_element) return check_other(line);
    into = node_.parent() != last_grid_ || !is_leaf(node_) || !has_twin(node_);
    if (!into) return;
    std::vector<FieldSurvey> fields;
    std::vector<std::string> values;
    const auto add = [&](const char* name, std::string value) {
      const Content content = content_of(value);
      if (content == Content::kOther) return;
      fields.push_back({name, role_of(name), content});
      values.push_back(std::move(value));
    };
    add(node_.name(), value_of(node_));
    if (!values.empty() && read_other_cells(values[0])) last_grid_ = node_;
    into = fields.empty() || !is_leaf(node_);
    for (const pugi::xml_attribute attribute : node_.attributes())
      add(attribute.name(), attribute.value());
    if (fields.empty()) return;
    const std::vector<std::size_t> found = puzzle_fields(fields);
    if (found.size() > 1)
      throw InputError(fmt::format("{} and {} could each be the puzzle; remove one",
                                   excerpt(fields[found[0]].name), excerpt(fields[found[1]].name)));
    for (std::size_t i = 0; i < fields.size(); ++i) {
      if (fields[i].role != Role::kDerived && fields[i].role != Role::kRule &&
          (found.empty() || i != found[0]))
        output_.notice(fields[i].role == Role::kProgress ? kEntriesLeftOut : kSolutionsLeftOut,
                       line);
    }
    if (found.empty()) return;
    const std::string& value = values[found[0]];
    const std::optional<Clues> clues = read_grid_value(value);
    if (clues) return add_element(*clues, line);
    if (const auto within = clues_in_text(value)) return add_element(*within, line);
    // A whole list in one element.
    for (const std::string_view word : split_words(value, "\r\n")) {
      if (trimmed(word).empty()) continue;
      const std::optional<Clues> listed = read_grid_value(trimmed(word));
      if (!listed) return add_element(read_unlikely_value(value), line);
      output_.add(listed->grid, line, nullptr, span_of(node_), {}, {.form = listed->form});
    }
  }

  void add_element(const Clues& clues, std::uint64_t line) {
    const AnyGrid& grid = clues.grid;
    const bool under_solutions = role_of(node_.parent().name()) == Role::kSolution && is_full(grid);
    if (under_solutions || seen_.solved_by(grid, seen_.size()))
      return output_.notice(kSolutionsLeftOut, line);
    if (is_mask(grid))
      throw InputError("a mask of 0 and 1 is no puzzle; give the clues themselves");
    seen_.add(grid);
    MetadataBuilder about = describe_element(node_);
    // The record around a lone puzzle lends it its title, and goes with it.
    pugi::xml_node record = node_;
    int level = 0;
    for (pugi::xml_node outer = node_.parent(); outer != document_ && level < 4;
         outer = outer.parent(), ++level) {
      auto [known, is_new] = outer_.try_emplace(outer);
      if (is_new) known->second = {describe_element(outer), holds_one_puzzle(outer)};
      const bool sole = known->second.second && record.parent() == outer;
      about.inherit(known->second.first, sole);
      if (sole && outer.parent() != document_) record = outer;
    }
    about.rules.form = clues.form;
    output_.add(grid, line, about.build(output_, line), span_of(record), {}, about.rules);
    if (outer_.size() > 1000)
      std::erase_if(outer_, [](const auto& known) { return known.second.second; });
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

  Span span_of(pugi::xml_node element) const {
    const std::size_t name = element.offset_debug();
    std::size_t end = name;
    for (char quote = 0; end < text_.size() && (quote != 0 || text_[end] != '>'); ++end) {
      if (quote == 0 ? contains("\"'", text_[end]) : text_[end] == quote)
        quote = quote == 0 ? text_[end] : 0;
    }
    if (text_[end - 1] != '/') {
      const std::string closing = std::string("</") + element.name();
      do {
        end = text_.find(closing, end + 1);
      } while (end != text_.npos && !contains("> \t\r\n", text_[end + closing.size()]));
      end = text_.find('>', end);
    }
    // The indentation and line end in front of it go too.
    return {text_.find_last_not_of(" \t\r\n", name - 2) + 1, std::min(end, text_.size() - 1) + 1};
  }

  ParseOutput& output_;
  std::string_view text_;
  pugi::xml_document document_;
  pugi::xml_node node_;
  pugi::xml_node last_grid_;  // Of another size. Its rows may look like small puzzles.
  bool open_sudoku_ = false;
  std::optional<MetadataBuilder> collection_;
  // For the elements around puzzles: what each says, and whether it holds just one.
  std::map<pugi::xml_node, std::pair<MetadataBuilder, bool>> outer_;
  SeenPuzzles seen_;
  std::size_t counted_to_ = 0;
  std::uint64_t line_ = 1;
};

}  // namespace

std::unique_ptr<Parser> make_xml_parser(TextInput& input, ParseOutput& output) {
  const std::string_view head = trimmed(head_of(input));
  const bool xml = head.starts_with("<?") || head.starts_with("<!") ||
                   (head.starts_with('<') && contains(head, "<opensudoku")) ||
                   (head.size() > 1 && is_letter(head[1]) &&
                    without_markup(head.substr(0, 80)).starts_with('<') && head.ends_with('>'));
  if (!output.options().format && !xml) return nullptr;
  return std::make_unique<XmlParser>(input, output);
}

}  // namespace kopi
