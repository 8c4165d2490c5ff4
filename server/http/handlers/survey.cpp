#include <fmt/format.h>

#include <memory>
#include <random>
#include <string>
#include <utility>

#include "core/formats/corrections.h"
#include "http/api/request_context.h"
#include "http/handlers/handlers.h"
#include "http/handlers/reading.h"
#include "render/html/frame.h"
#include "render/html/report.h"
#include "render/report_format.h"
#include "render/survey.h"

namespace kopi::http::handlers {
namespace {

// What a policy in the report itself cannot say.
constexpr const char* kReportHeaderPolicy =
    "; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

std::string_view type_of(render::ReportFormat format) {
  switch (format) {
    case render::ReportFormat::kJson:
      return kJsonType;
    case render::ReportFormat::kCsv:
    case render::ReportFormat::kExcel:
      return kCsvType;
    case render::ReportFormat::kHtml:
      return kHtmlType;
    case render::ReportFormat::kPacket:
      return "application/zip";
    default:
      return kTextType;
  }
}

render::ReportFormat format_asked_for(const RequestContext& context) {
  return render::parse_report_format(context.query().text("format").value_or("json"));
}

Reply streamed(render::ReportFormat format, const std::string& policy,
               std::function<void(const ByteSink&)> stream) {
  Reply reply{.content_type = type_of(format), .stream = std::move(stream)};
  if (format == render::ReportFormat::kHtml)
    reply.headers.emplace_back("Content-Security-Policy", policy + kReportHeaderPolicy);
  if (format == render::ReportFormat::kPacket)
    reply.headers.emplace_back("Content-Disposition", R"(attachment; filename="packet.zip")");
  return reply;
}

bool wants_all_formats(const RequestContext& context) {
  if (!context.query().flag("all_formats")) return false;
  if (context.query().text("format"))
    throw InputError("it gives every format, so send no `format`", {.field = "all_formats"});
  return true;
}

// The server keeps no report, so only one answer can give several files of the same check.
Reply all_formats_reply(const std::shared_ptr<Report>& report) {
  // Users' text cannot hold what cannot be guessed.
  std::random_device random;
  const std::string boundary = fmt::format("kopi{:x}{:x}{:x}", random(), random(), random());
  const auto stream = [=](const ByteSink& out) {
    // HTML comes last, as it drops all but the strongest exhibits from the report.
    using Format = render::ReportFormat;
    for (const auto& [name, format] :
         {std::pair{"json", Format::kJson}, {"csv", Format::kExcel}, {"html", Format::kHtml}}) {
      out(fmt::format(
          "--{0}\r\nContent-Disposition: form-data; name=\"{1}\"; filename=\"report.{1}\"\r\n"
          "Content-Type: {2}\r\n\r\n",
          boundary, name, type_of(format)));
      render::write_report(*report, format, out, render::as_parameter);
      out("\r\n");
    }
    out(fmt::format("--{}--\r\n", boundary));
  };
  return {.stream = stream,
          .headers = {{"Content-Type", "multipart/form-data; boundary=" + boundary}}};
}

Reply report_reply(const std::shared_ptr<Report>& report, const RequestContext& context) {
  if (wants_all_formats(context)) return all_formats_reply(report);
  const render::ReportFormat format = format_asked_for(context);
  return streamed(format, render::html_report_policy(report->overview()), [=](const ByteSink& out) {
    render::write_report(*report, format, out, render::as_parameter);
  });
}

template <typename Survey>
Reply survey_reply(Survey survey, render::ReportFormat format) {
  const auto shared = std::make_shared<const Survey>(std::move(survey));
  return streamed(format, std::string(render::html::kPlainPolicy),
                  [=](const ByteSink& out) { render::write_survey(*shared, format, out); });
}

}  // namespace

Reply check_file(RequestContext& context) {
  const Query& query = context.query();
  CheckRequest options{.file = &context.file(),
                       .search = context.search_options(),
                       .thorough_if_small = context.depth().is_open(),
                       .read = read_options(context),
                       .name = query.text("name"),
                       .about = {query.text("title"), query.text("author"), query.text("source"),
                                 parse_published(query.text("published"))},
                       .alone = query.flag("alone"),
                       .include_own = query.flag("include_own")};
  if (context.against()) options.against = {&*context.against(), 1};
  options.against_corrections = parse_corrections(query.all("correct_against"));
  if (!options.name) options.name = context.file_name();
  options.read.crops |=
      wants_all_formats(context) || render::shows_crops(format_asked_for(context));
  refuse_if_oversized(context, options.read);
  return report_reply(check(&context.catalog(), options, context.progress()), context);
}

Reply check_stored(RequestContext& context) {
  const CheckRequest request{.search = context.search_options(),
                             .thorough_if_small = context.depth().is_open(),
                             .stored = context.variable()};
  return report_reply(check(&context.catalog(), request, context.progress()), context);
}

Reply profile_upload(RequestContext& context) {
  const ReadOptions options = read_options(context);
  refuse_if_oversized(context, options);
  return survey_reply(profile_file(context.file(), context.file_name().value_or("the file"),
                                   options, context.search_options(), context.progress()),
                      format_asked_for(context));
}

Reply profile_stored(RequestContext& context) {
  return survey_reply(
      context.catalog().profile(context.variable(), context.search_options(), context.progress()),
      format_asked_for(context));
}

Reply list_clusters(RequestContext& context) {
  ReadOptions options = read_options(context);
  options.descriptions = false;
  refuse_if_oversized(context, options);
  const auto file =
      std::make_shared<const ScannedFile>(context.file(), options, context.progress());
  Clusters clusters = find_clusters(*file, context.search_options(), context.progress());
  return {.content_type = kJsonType,
          .stream = [file, clusters = std::move(clusters)](const ByteSink& out) {
            render::write_json_clusters(*file, clusters, out);
          }};
}

Reply get_overlap(RequestContext& context) {
  return survey_reply(context.catalog().overlap(context.search_options(), context.progress()),
                      format_asked_for(context));
}

}  // namespace kopi::http::handlers
