#pragma once

#include <string_view>

#include "catalog/survey/overlap.h"
#include "catalog/survey/profile.h"
#include "core/support/bytes.h"
#include "render/report_format.h"

// Answers about whole files and collections.
namespace kopi::render {

// Takes "text", "json" or "html"; throws InputError otherwise.
ReportFormat parse_survey_format(std::string_view name);

void write_survey(const Profile& profile, ReportFormat format, const ByteSink& out);
void write_survey(const Overlap& overlap, ReportFormat format, const ByteSink& out);
void write_json_clusters(const ScannedFile& file, const Clusters& clusters, const ByteSink& out);

// What those formats are made of.

void write_json_survey(const Profile& profile, const ByteSink& out);
void write_json_survey(const Overlap& overlap, const ByteSink& out);
void write_text_survey(const Profile& profile, const ByteSink& out);
void write_text_survey(const Overlap& overlap, const ByteSink& out);
void write_html_survey(const Profile& profile, const ByteSink& out);
void write_html_survey(const Overlap& overlap, const ByteSink& out);

}  // namespace kopi::render
