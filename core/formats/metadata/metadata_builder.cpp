#include "core/formats/metadata/metadata_builder.h"

#include <fmt/format.h>

#include "core/text/text.h"

namespace kopi {
namespace {

bool has_own_place(Role role) {
  return role == Role::kTitle || role == Role::kAuthor || role == Role::kSource ||
         role == Role::kDate;
}

// An export that has gained or lost columns still has its history, which begins with a time.
bool is_as_exported(std::string_view json) {
  const std::size_t digits = json.find_first_not_of("0123456789", 2);
  return json.starts_with(R"({"doubtful":)") || json.starts_with(R"({"corrected":)") ||
         (json.starts_with("[[") && digits > 12 && digits != json.npos &&
          json.substr(digits, 2) == ",\"");
}

void add_column(Metadata::Columns& columns, std::string_view name, Role role) {
  columns.title |= role == Role::kTitle;
  columns.author |= role == Role::kAuthor;
  columns.source |= role == Role::kSource;
  columns.published |= role == Role::kDate;
  columns.names.emplace_back(name);
}

}  // namespace

void add_detail(Details& details, const std::string& name, const std::string& text) {
  const auto taken = [&details](const std::string& candidate) {
    return std::ranges::any_of(details,
                               [&](const auto& detail) { return detail.first == candidate; });
  };
  std::string distinct = name;
  for (std::size_t n = details.size() + 1; taken(distinct); ++n) {
    distinct = fmt::format("{} ({})", name, n);
  }
  details.emplace_back(std::move(distinct), text);
}

void MetadataBuilder::add(std::string_view name, Role role, std::string_view value) {
  if (rules.add(name, role, value)) return;
  const std::string plain = with_plain_spaces(value);
  if (trimmed(plain).empty()) return add_column(columns_, name, role);
  if (is_as_exported(trimmed(value)) && carry(lowercase(name), trimmed(value))) return;
  add_verbatim(name, role, trimmed(plain));
}

void MetadataBuilder::add_verbatim(std::string_view name, Role role, std::string_view value) {
  // One over is enough for build() to refuse.
  if (values_.size() > kMaxDetails + 5) return;
  if (is_utf8(name) && is_utf8(value))
    return values_.push_back({std::string(name), role, std::string(value)});
  values_.push_back({to_utf8(name), role, to_utf8(value), true});
}

bool MetadataBuilder::carry(std::string_view name, std::string_view json) {
  if (name != "reading" && name != "history") return false;
  (name == "reading" ? carried_.reading : carried_.history) = json;
  return true;
}

void MetadataBuilder::inherit(const MetadataBuilder& outer, bool with_title) {
  rules.inherit(outer.rules);
  const auto own = static_cast<std::ptrdiff_t>(values_.size());
  for (const Value& value : outer.values_) {
    const bool named = std::any_of(values_.begin(), values_.begin() + own,
                                   [&](const Value& mine) { return mine.name == value.name; });
    const bool placed = std::any_of(values_.begin(), values_.begin() + own, [&](const Value& mine) {
      return mine.role == value.role && has_own_place(mine.role);
    });
    const bool detail = placed || (value.role == Role::kTitle && !with_title);
    if (!named && values_.size() <= kMaxDetails + 5)
      values_.emplace_back(value).role = detail ? Role::kOther : value.role;
  }
}

// "title" outranks "name", wherever they stand.
const MetadataBuilder::Value* MetadataBuilder::best_for(Role role,
                                                        std::string_view own_name) const {
  const Value* first = nullptr;
  for (const Value& value : values_) {
    if (value.role != role) continue;
    if (lowercase(value.name) == own_name) return &value;
    if (first == nullptr) first = &value;
  }
  return first;
}

SharedDescription MetadataBuilder::build(ParseOutput& output, std::uint64_t line,
                                         DateOrder order) const {
  const bool with_columns = output.options().columns;
  if ((values_.empty() && !with_columns && !carried_.reading && !carried_.history) ||
      !output.options().descriptions)
    return nullptr;
  const std::size_t limit = output.options().limits.text_length;
  const Value* title = best_for(Role::kTitle, "title");
  const Value* author = best_for(Role::kAuthor, "author");
  const Value* source = best_for(Role::kSource, "source");
  const Value* date = best_for(Role::kDate, "published");
  auto about = std::make_shared<Metadata>();
  if (with_columns) about->columns = columns_;
  about->carried = carried_;
  const Value* received = best_for(Role::kFirstReceived, "first_received_at");
  if (received != nullptr) about->first_received_at = read_time(received->text);
  if (received != nullptr && !about->first_received_at) {
    output.notice(
        {"unread_date",
         "a first_received_at is not a time such as 2024-03-01T09:30:00Z, so it is kept as typed "
         "among the details"},
        line);
  }
  std::size_t date_detail = 0;
  for (const Value& value : values_) {
    const bool quotable = value.name.size() <= 40 && !contains(value.name, '\0');
    check_text(value.name, std::max<std::size_t>(limit, 40), {line});
    check_text(value.text, limit, {line, 0, quotable ? value.name : ""});
    about->undecodable |= value.undecodable;
    if (with_columns) add_column(about->columns, value.name, value.role);
    if (&value == title) {
      about->title = value.text;
    } else if (&value == author) {
      about->author = value.text;
    } else if (&value == source) {
      about->source = value.text;
    } else if (&value == date) {
      date_detail = about->details.size();
    } else if (&value != received || !about->first_received_at) {
      add_detail(about->details, value.name, value.text);
    }
  }
  if (about->details.size() > kMaxDetails) {
    throw LimitError(fmt::format("over the limit of {} details for a puzzle", kMaxDetails), {line});
  }
  if (order == DateOrder::kUnknown) order = output.options().date_order;
  if (date == nullptr) {
    take_date_from_details(*about);
  } else {
    output.dates.read({about, date->name, date->text, date_detail, line}, order, output);
  }
  return about;
}

}  // namespace kopi
