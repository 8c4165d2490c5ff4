#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "catalog/edit.h"
#include "http/api/request_context.h"
#include "http/api/url.h"
#include "http/handlers/handlers.h"
#include "http/handlers/reading.h"
#include "render/json/answers.h"
#include "render/json/reading.h"

namespace kopi::http::handlers {
namespace {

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
  const std::optional<std::string> mode = query.text("mode");
  const ImportOptions options{.collection = context.variable(),
                              .defaults = {.author = query.text("author"),
                                           .source = query.text("source"),
                                           .published = parse_published(query.text("published"))},
                              .indexes = parse_index_set(query.text("index").value_or("deep")),
                              .read = read_options(context),
                              .mode = mode ? std::optional(parse_import_mode(*mode)) : std::nullopt,
                              .dry_run = query.flag("dry_run"),
                              .by = context.actor(),
                              .name = query.text("name") ? query.text("name") : context.file_name(),
                              .indexes_all = query.text("index").has_value(),
                              .expected = context.expected(),
                              .screen = !query.text("screen") || query.flag("screen"),
                              .most_screened = kMostScreenedAtOnce};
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
  return collection_reply(context.catalog().rename_collection(guarded_name(context), *name,
                                                              context.progress(), context.actor()));
}

Reply list_imports(RequestContext& context) {
  return json_reply(render::json(context.catalog().imports(context.variable(), context.page())));
}

Reply list_events(RequestContext& context) {
  return json_reply(render::json(context.catalog().events(context.page())));
}

Reply take_back(RequestContext& context) {
  const BatchId id = parse_id(context.variable(1), "import");
  context.catalog().take_back(guarded_name(context), id, context.progress(), context.actor());
  return {.status = 204};
}

Reply delete_collection(RequestContext& context) {
  context.catalog().remove_collection(guarded_name(context), context.progress(), context.actor());
  return {.status = 204};
}

}  // namespace kopi::http::handlers
