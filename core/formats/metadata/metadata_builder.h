#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/formats/metadata/fields.h"
#include "core/formats/parse/parse_output.h"
#include "core/text/dates.h"

namespace kopi {

// Gathers the named values around a puzzle into its Description.
class MetadataBuilder {
 public:
  static constexpr std::size_t kMaxDetails = 256;

  StatedRules rules;  // What the values say of them.

  // Trims the value, and notes only the column if it is empty.
  void add(std::string_view name, Role role, std::string_view value);
  void add(std::string_view name, std::string_view value) { add(name, role_of(name), value); }

  // For kopi's own exports: the value stays exactly as it is.
  void add_verbatim(std::string_view name, Role role, std::string_view value);

  // For a field of such an export. False unless it is one of those that are Carried.
  bool carry(std::string_view name, std::string_view json);

  // There are no other details than those added.
  void set_all_details() { columns_.all_details = true; }

  // Adds what `outer`, the description of a whole file or group, says and this does not.
  void inherit(const MetadataBuilder& outer, bool with_title);

  bool empty() const { return values_.empty(); }
  void clear() { *this = {}; }

  // Null if there is nothing to say or descriptions are not wanted. Throws as check_text does.
  SharedDescription build(ParseOutput& output, std::uint64_t line,
                          DateOrder order = DateOrder::kUnknown) const;

 private:
  struct Value {
    std::string name;
    Role role = Role::kOther;
    std::string text;
    bool undecodable = false;
  };

  const Value* best_for(Role role, std::string_view own_name) const;

  std::vector<Value> values_;
  Carried carried_;
  Metadata::Columns columns_;  // Those that are empty.
};

// Under another name if that one is taken.
void add_detail(Details& details, const std::string& name, const std::string& text);

}  // namespace kopi
