#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <memory>

#include "http/call.h"
#include "http/handlers.h"
#include "http/url.h"
#include "render/json.h"
#include "render/report_format.h"

namespace kopi::http::handlers {
namespace {

constexpr const char* kReportPolicy =
    "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'";

ReadOptions read_options(const Call& call) {
  const Limits& limits = call.limits();
  ReadOptions options{.column = call.query().text("column"),
                      .skip_invalid = call.query().flag("skip_invalid"),
                      .limits = {limits.upload_bytes, limits.upload_puzzles, limits.text_length,
                                 static_cast<int>(limits.json_depth)}};
  if (const auto format = call.query().text("input_format")) options.format = parse_format(*format);
  return options;
}

// A file that could be over a limit is first read through, which takes far less time than the work
// that would otherwise come before its refusal.
void refuse_if_oversized(Call& call, const ReadOptions& options) {
  std::array<char, 2> start{};
  InputFile::Source(call.file()).read(start);
  const bool is_gzip = std::string_view(start.data(), start.size()) == "\x1f\x8b";
  if (!is_gzip && call.file().size() / kCells <= options.limits.puzzles) return;
  InputFile::Source source(call.file());
  PuzzleReader reader(source, options);
  for (std::vector<Entry> entries; reader.read(entries, 1024);) call.checkpoint();
}

std::string_view type_of(render::ReportFormat format) {
  switch (format) {
    case render::ReportFormat::kJson:
      return kJsonType;
    case render::ReportFormat::kCsv:
      return kCsvType;
    case render::ReportFormat::kHtml:
      return kHtmlType;
    default:
      return kTextType;
  }
}

struct Download {
  std::string_view type;
  std::string_view extension;
};

Download download_of(ExportFormat format) {
  if (format == ExportFormat::kJsonLines) return {"application/x-ndjson", "jsonl"};
  return format == ExportFormat::kCsv ? Download{kCsvType, "csv"} : Download{kTextType, "txt"};
}

std::string attachment(std::string name, std::string_view extension) {
  const auto is_unsafe = [](unsigned char c) { return c < ' ' || c == '/' || c == '\\'; };
  std::replace_if(name.begin(), name.end(), is_unsafe, '_');
  return fmt::format(R"(attachment; filename="{0}.{1}"; filename*=UTF-8''{0}.{1})",
                     percent_encode(name), extension);
}

}  // namespace

Reply check_file(Call& call) {
  const auto format = render::parse_report_format(call.query().text("format").value_or("json"));
  const CheckOptions options{call.search_options(), read_options(call)};
  refuse_if_oversized(call, options.read);
  const std::shared_ptr<Report> report =
      call.catalog().check(call.file(), options, call.progress());
  Reply reply{.content_type = type_of(format)};
  reply.stream = [=](const ByteSink& out) { render::write_report(*report, format, out); };
  if (format == render::ReportFormat::kHtml) {
    reply.headers.emplace_back("Content-Security-Policy", kReportPolicy);
  }
  return reply;
}

Reply import_file(Call& call) {
  const Query& query = call.query();
  const ImportOptions options{.collection = call.variable(),
                              .defaults = {.author = query.text("author"),
                                           .source = query.text("source"),
                                           .published = query.text("published")},
                              .exact_only = query.flag("exact_only"),
                              .read = read_options(call)};
  refuse_if_oversized(call, options.read);
  const Imported imported = call.catalog().import(call.file(), options, call.progress());
  Reply reply = json_reply(render::json(imported), imported.stored > 0 ? 201 : 200);
  reply.headers.emplace_back("Location", "/v1/collections/" + percent_encode(imported.collection));
  return reply;
}

Reply export_file(Call& call) {
  const ExportFormat format = parse_export_format(call.query().text("format").value_or("jsonl"));
  // Asked first, since a 404 cannot follow the start of the stream.
  const std::string name = call.catalog().collection(call.variable()).name;
  const Download download = download_of(format);
  Reply reply{.content_type = download.type,
              .headers = {{"Content-Disposition", attachment(name, download.extension)}}};
  reply.stream = [&call, format](const ByteSink& out) {
    call.catalog().export_puzzles(call.variable(), format, out, call.progress());
  };
  return reply;
}

Reply list_collections(Call& call) {
  return json_reply(render::json(call.catalog().collections(call.page())));
}

Reply get_collection(Call& call) {
  return json_reply(render::json(call.catalog().collection(call.variable())));
}

Reply delete_collection(Call& call) {
  call.catalog().remove_collection(call.variable(), call.progress());
  return {.status = 204};
}

}  // namespace kopi::http::handlers
