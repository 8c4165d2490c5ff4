#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <memory>

#include "catalog/check/scratch_catalog.h"
#include "catalog/edit.h"
#include "core/formats/corrections.h"
#include "http/api/request_context.h"
#include "http/api/url.h"
#include "http/handlers/handlers.h"
#include "render/html_report.h"
#include "render/json.h"
#include "render/json_reading.h"
#include "render/report_format.h"

namespace kopi::http::handlers {
namespace {

// What a policy in the report itself cannot say.
constexpr const char* kReportHeaderPolicy =
    "; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

ReadOptions read_options(const RequestContext& context) {
  const Limits& limits = context.limits();
  ReadOptions options{.column = context.query().text("column"),
                      .skip_invalid = context.query().flag("skip_invalid"),
                      .limits = {limits.upload_bytes, limits.upload_puzzles, limits.text_length,
                                 static_cast<int>(limits.json_depth)},
                      .encoding = context.query().text("encoding"),
                      .crops = context.query().flag("crops"),
                      .over_http = true,
                      .corrections = parse_corrections(context.query().all("correct"))};
  if (const auto order = context.query().text("date_order"))
    options.date_order = parse_date_order(*order);
  if (const auto format = context.query().text("input_format"))
    options.format = parse_format(*format);
  return options;
}

std::optional<IndexSet> indexes_asked_for(const Query& query) {
  const std::optional<std::string> name = query.text("index");
  if (!query.flag("exact_only")) return name ? std::optional(parse_index_set(*name)) : std::nullopt;
  if (name && parse_index_set(*name) != kNoIndexes)
    throw InputError("exact_only means index=exact", {.field = "index"});
  return kNoIndexes;
}

// A text file that could be over a limit is first read through, which takes far less time than the
// work that would otherwise come before its refusal. A book takes too long to read twice.
void refuse_if_oversized(RequestContext& context, const ReadOptions& options) {
  if (!can_filter(context.file())) return;
  std::array<char, 2> start{};
  InputFile::Source(context.file()).read(start);
  const bool is_gzip = std::string_view(start.data(), start.size()) == "\x1f\x8b";
  if (!is_gzip && context.file().size() / kCells <= options.limits.puzzles) return;
  PuzzleReader reader(context.file(), options);
  for (std::vector<Entry> entries; reader.read(entries, 1024);) context.checkpoint();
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

// A fault names the file, so that it is not looked for in the one that is checked.
void add_against(ScratchCatalog& catalog, const RequestContext::NamedInput& other,
                 const Progress& progress) {
  const auto named = [&](const InputError& error) {
    Place place = error.place();
    if (place.part.file.empty()) place.part.file = other.name;
    return place;
  };
  try {
    catalog.add(other.name, other.file, progress);
  } catch (const LimitError& error) {
    throw LimitError(error.cause(), named(error));
  } catch (const InputError& error) {
    throw InputError(error.cause(), named(error));
  }
}

std::shared_ptr<Report> report_on_file(RequestContext& context, const CheckOptions& options) {
  if (!context.against())
    return context.catalog().check(context.file(), options, context.progress());
  struct Owner {
    ScratchCatalog catalog;
    std::unique_ptr<Report> report;
  };
  const std::shared_ptr<Owner> owner(new Owner{ScratchCatalog(options)});
  add_against(owner->catalog, context.against().value(), context.progress());
  owner->report = owner->catalog.check(context.file(), context.progress());
  return {owner, owner->report.get()};
}

Reply collection_reply(const Collection& collection) {
  return tagged(json_reply(render::json(collection)), version_of(collection));
}

// The name in the path, once the collection has passed any If-Match.
const std::string& guarded_name(RequestContext& context) {
  if (const Expected expected = context.expected())
    require_version(expected, version_of(context.catalog().collection(context.variable())));
  return context.variable();
}

}  // namespace

Reply check_file(RequestContext& context) {
  const auto format = render::parse_report_format(context.query().text("format").value_or("json"));
  CheckOptions options{context.search_options(), read_options(context)};
  options.read.crops |= format == render::ReportFormat::kHtml;
  refuse_if_oversized(context, options.read);
  const std::shared_ptr<Report> report = report_on_file(context, options);
  Reply reply{.content_type = type_of(format)};
  reply.stream = [=](const ByteSink& out) { render::write_report(*report, format, out); };
  if (format == render::ReportFormat::kHtml) {
    reply.headers.emplace_back(
        "Content-Security-Policy",
        render::html_report_policy(report->overview()) + kReportHeaderPolicy);
  }
  return reply;
}

Reply convert_file(RequestContext& context) {
  // Read whole before the answer starts, so that a late fault is a refusal and not a broken stream.
  const auto file = std::make_shared<const ScannedFile>(context.file(), read_options(context),
                                                        context.progress());
  Reply reply{.content_type = kJsonType};
  reply.stream = [file,
                  doubtful_only = context.query().flag("doubtful_only")](const ByteSink& out) {
    render::write_json_conversion(*file, doubtful_only, out);
  };
  return reply;
}

Reply import_file(RequestContext& context) {
  const Query& query = context.query();
  const ImportOptions options{.collection = context.variable(),
                              .defaults = {.author = query.text("author"),
                                           .source = query.text("source"),
                                           .published = query.text("published")},
                              .indexes = indexes_asked_for(query),
                              .read = read_options(context),
                              .mode = parse_import_mode(query.text("mode").value_or("append")),
                              .dry_run = query.flag("dry_run")};
  refuse_if_oversized(context, options.read);
  const Imported imported = context.catalog().import(context.file(), options, context.progress());
  Reply reply =
      json_reply(render::json(imported), imported.stored > 0 && !imported.dry_run ? 201 : 200);
  reply.headers.emplace_back("Location", "/v1/collections/" + percent_encode(imported.collection));
  return reply;
}

Reply export_file(RequestContext& context) {
  const ExportFormat format = parse_export_format(context.query().text("format").value_or("jsonl"));
  // Asked first, since a 404 cannot follow the start of the stream.
  const std::string name = context.catalog().collection(context.variable()).name;
  const Download download = download_of(format);
  Reply reply{.content_type = download.type,
              .headers = {{"Content-Disposition", attachment(name, download.extension)}}};
  reply.stream = [&context, format](const ByteSink& out) {
    context.catalog().export_puzzles(context.variable(), format, out, context.progress());
  };
  return reply;
}

Reply list_collections(RequestContext& context) {
  return json_reply(render::json(context.catalog().collections(context.page())));
}

Reply get_collection(RequestContext& context) {
  return collection_reply(context.catalog().collection(context.variable()));
}

Reply rename_collection(RequestContext& context) {
  const std::optional<std::string> name = context.json({"name"}).text("name");
  if (!name) throw InputError("a collection needs a name", {.field = "name"});
  return collection_reply(
      context.catalog().rename_collection(guarded_name(context), *name, context.progress()));
}

Reply list_imports(RequestContext& context) {
  return json_reply(render::json(context.catalog().imports(context.variable(), context.page())));
}

Reply take_back(RequestContext& context) {
  const BatchId id = parse_id(context.variable(1), "import");
  context.catalog().take_back(guarded_name(context), id, context.progress());
  return {.status = 204};
}

Reply delete_collection(RequestContext& context) {
  context.catalog().remove_collection(guarded_name(context), context.progress());
  return {.status = 204};
}

}  // namespace kopi::http::handlers
