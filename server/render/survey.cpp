#include "render/survey.h"

#include "core/support/error.h"

namespace kopi::render {
namespace {

template <typename Survey>
void write_in_format(const Survey& survey, ReportFormat format, const ByteSink& out) {
  if (format == ReportFormat::kJson) return write_json_survey(survey, out);
  if (format == ReportFormat::kHtml) return write_html_survey(survey, out);
  write_text_survey(survey, out);
}

}  // namespace

ReportFormat parse_survey_format(std::string_view name) {
  if (name == "text" || name == "json" || name == "html") return parse_report_format(name);
  throw InputError("must be json, html or text", {.field = "format"});
}

void write_survey(const Profile& profile, ReportFormat format, const ByteSink& out) {
  write_in_format(profile, format, out);
}

void write_survey(const Overlap& overlap, ReportFormat format, const ByteSink& out) {
  write_in_format(overlap, format, out);
}

}  // namespace kopi::render
