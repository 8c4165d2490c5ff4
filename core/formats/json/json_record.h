#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/formats/json/json_document.h"
#include "core/formats/metadata/fields.h"
#include "core/formats/metadata/metadata_builder.h"

namespace kopi {

// Remembers which values of one document have a grid, sound or not, anywhere in them.
class GridFinder {
 public:
  void reset(const JsonDocument& document) { known_.assign(document.size(), kUnknown); }
  bool holds_grid(JsonValue value);

 private:
  static constexpr std::uint8_t kUnknown = 2;
  std::vector<std::uint8_t> known_;
};

// The members of an object, or the elements of an array, seen as the fields of a record.
class JsonRecord {
 public:
  JsonRecord(JsonValue value, GridFinder& finder);

  const std::vector<FieldSurvey>& fields() const { return fields_; }
  JsonValue value(std::size_t field) const { return values_[field]; }

  // The fields that are not one grid, but have grids in them that may be puzzles.
  const std::vector<std::size_t>& groups() const { return groups_; }

  // Gathers all fields but those that hold grids, and says which of those are left out.
  // `read` are the fields that are read as puzzles.
  MetadataBuilder describe(const std::vector<std::size_t>& read, ParseOutput& output,
                           std::uint64_t line) const;

 private:
  void describe_export(MetadataBuilder& builder) const;
  void describe_field(std::size_t field, const std::vector<std::size_t>& read,
                      MetadataBuilder& builder, ParseOutput& output, std::uint64_t line) const;

  std::vector<JsonValue> values_;
  std::vector<FieldSurvey> fields_;
  std::vector<bool> has_grids_;
  std::vector<std::size_t> groups_;
  bool is_export_ = false;  // It has just the fields of ExportWriter, so its text stays as it is.
};

}  // namespace kopi
