#include "core/formats/json/json_record.h"

#include <fmt/format.h>

#include <array>

#include "core/formats/json/fpuzzles.h"
#include "core/formats/json/json_grid.h"
#include "core/formats/parse/symbols.h"
#include "core/text/text.h"

namespace kopi {
namespace {

// Release 1.0 wrote them up to the details.
constexpr std::array<std::string_view, 9> kExportFields{
    "grid",    "title",  "author", "source", "published", "details", "first_received_at",
    "reading", "history"};
constexpr std::size_t kExportedDetails = 5;

Content json_content(JsonValue value) {
  if (value.is_scalar()) return content_of(value.text());
  const std::optional<Clues> clues = try_json_grid(value);
  return clues ? content_of(clues->grid) : Content::kDamaged;
}

// The turns of a chat, such as {"role": "user", "content": "..."}: who speaks, and what is said.
std::vector<std::pair<std::string, JsonValue>> turns_of(JsonValue value) {
  std::vector<std::pair<std::string, JsonValue>> turns;
  if (!value.is_array() || value.size() > MetadataBuilder::kMaxDetails) return turns;
  for (const JsonValue turn : value.children()) {
    const auto speaker = turn.member("role") ? turn.member("role") : turn.member("from");
    const auto said = turn.member("content") ? turn.member("content") : turn.member("value");
    if (!speaker || !said) return {};
    turns.emplace_back(speaker->text(), *said);
  }
  return turns;
}

}  // namespace

bool GridFinder::holds_grid(JsonValue value) {
  if (known_[value.index()] == kUnknown) {
    const std::vector<JsonValue> children = value.children();
    const bool holds =
        is_grid_shaped(value) || is_fpuzzles(value) ||
        (value.is_array() && std::ranges::any_of(children, has_cages)) ||
        std::ranges::any_of(children, [this](JsonValue child) { return holds_grid(child); });
    known_[value.index()] = holds ? 1 : 0;
  }
  return known_[value.index()] != 0;
}

JsonRecord::JsonRecord(JsonValue value, GridFinder& finder) : has_grids_(value.size()) {
  constexpr std::size_t kMaxFields = 1'000'000;
  if (has_grids_.size() > kMaxFields) {
    throw LimitError(fmt::format("over the limit of {} fields in one JSON object", kMaxFields));
  }
  const auto add = [this](std::string name, JsonValue content) {
    const Role role = role_of(name);
    fields_.push_back({std::move(name), role});
    values_.push_back(content);
  };
  for (const JsonValue child : value.children()) {
    // A chat is about one puzzle, so its turns are fields of the record.
    const auto turns = turns_of(child);
    for (const auto& [speaker, said] : turns) add(speaker, said);
    if (turns.empty()) add(value.is_object() ? child.name() : unnamed_field(fields_.size()), child);
  }
  has_grids_.resize(values_.size());
  const auto named = [](const FieldSurvey& field, std::string_view name) {
    return field.name == name;
  };
  is_export_ = fields_.size() > kExportedDetails && fields_.size() <= kExportFields.size() &&
               std::equal(fields_.begin(), fields_.end(), kExportFields.begin(), named) &&
               values_[0].is_string() && values_[kExportedDetails].is_object();
  for (std::size_t i = 0; i < (is_export_ ? 1 : values_.size()); ++i) {
    has_grids_[i] = finder.holds_grid(values_[i]);
    if (!has_grids_[i]) continue;
    if (values_[i].is_scalar() || is_grid_shaped(values_[i])) {
      fields_[i].content = json_content(values_[i]);
    } else if (could_be_puzzle(fields_[i].role)) {
      groups_.push_back(i);
    }
  }
}

MetadataBuilder JsonRecord::describe(const std::vector<std::size_t>& read, ParseOutput& output,
                                     std::uint64_t line) const {
  MetadataBuilder builder;
  if (is_export_) {
    describe_export(builder);
    builder.rules = {.form = Form::kComplete};
    return builder;
  }
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    if (!std::ranges::binary_search(read, i)) describe_field(i, read, builder, output, line);
  }
  return builder;
}

void JsonRecord::describe_export(MetadataBuilder& builder) const {
  builder.set_all_details();
  for (std::size_t i = 1; i < fields_.size(); ++i) {
    if (values_[i].is_null()) {
      builder.add(fields_[i].name, fields_[i].role, "");
    } else if (i != kExportedDetails && !builder.carry(fields_[i].name, values_[i].text())) {
      builder.add_verbatim(fields_[i].name, fields_[i].role, values_[i].text());
    }
  }
  for (const JsonValue detail : values_[kExportedDetails].children()) {
    builder.add_verbatim(detail.name(), Role::kOther, detail.text());
  }
}

void JsonRecord::describe_field(std::size_t field, const std::vector<std::size_t>& read,
                                MetadataBuilder& builder, ParseOutput& output,
                                std::uint64_t line) const {
  const auto& [name, role, content] = fields_[field];
  const JsonValue value = values_[field];
  if (role == Role::kRules && value.is_object()) {
    for (const JsonValue rule : value.children())
      builder.rules.add(rule.name(), role_of(rule.name()), rule.text());
  } else if (role == Role::kRule || role == Role::kRules) {
    return builder.add(name, role, value.is_null() ? "" : value.text());
  } else if (!value.is_scalar() || !output.options().descriptions) {
    // Other values tell the rules as they are kept.
    if (!has_grids_[field] && !value.is_null()) builder.rules.add(name, role, value.text());
  }
  if (role == Role::kOther && !read.empty() && value.raw().size() >= kFewestCells) {
    const std::string map = region_map(value.text());
    const std::optional<Clues> puzzle =
        map.empty() ? std::nullopt : try_json_grid(values_[read[0]]);
    if (puzzle && maps(map, puzzle->grid)) {
      builder.rules.parts += map;
      return;
    }
  }
  if (has_grids_[field] && role != Role::kDerived) {
    if (role == Role::kProgress) return output.notice(kEntriesLeftOut, line);
    if (role == Role::kSolution || content == Content::kFullGrid)
      return output.notice(kSolutionsLeftOut, line);
    const auto puzzle = read.empty() ? std::nullopt : try_json_grid(values_[read[0]]);
    output.pass_over_field(name, value.text(), puzzle.value_or(Clues()).grid, line);
    if (!value.is_scalar()) return;
  }
  if (!output.options().descriptions) return;
  if (value.is_null()) return builder.add(name, role, "");
  if (value.is_object() && is_one_of(lowercase(name), {"details", "meta", "metadata", "info"})) {
    for (const JsonValue inner : value.children()) {
      builder.add(inner.name(), inner.is_null() ? "" : inner.text());
    }
    return;
  }
  const std::string text = value.text();
  if (value.is_scalar() || text.size() <= output.options().limits.text_length) {
    return builder.add(name, value.is_scalar() ? role : Role::kOther, text);
  }
  output.notice({"detail_too_large", excerpt(name) + " is too large to keep as a detail"}, line);
}

}  // namespace kopi
