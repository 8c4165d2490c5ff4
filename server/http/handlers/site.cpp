#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/support/embedded_file.h"
#include "core/text/text.h"
#include "http/api/problem.h"
#include "http/api/request_context.h"
#include "http/handlers/handlers.h"
#include "render/json/words.h"
#include "web/web.h"

namespace kopi::embedded {
std::span<const EmbeddedFile> openapi();
}

namespace kopi::http::handlers {
namespace {

constexpr const char* kPagePolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

std::string_view type_by_extension(std::string_view name) {
  static constexpr std::pair<std::string_view, std::string_view> kTypes[] = {
      {".html", kHtmlType},
      {".js", "text/javascript; charset=utf-8"},
      {".css", "text/css; charset=utf-8"},
      {".svg", "image/svg+xml"},
      {".png", "image/png"},
      {".json", kJsonType},
      {".csv", kCsvType},
      {".txt", kTextType},
  };
  for (const auto& [extension, type] : kTypes) {
    if (name.ends_with(extension)) return type;
  }
  return "application/octet-stream";
}

Reply page_file_named(std::string_view name) {
  for (const EmbeddedFile& file : web::files()) {
    if (file.name != name) continue;
    return {.content_type = type_by_extension(name),
            .body = std::string(file.content),
            .headers = {{"Content-Security-Policy", kPagePolicy},
                        {"X-Frame-Options", "DENY"},
                        {"Referrer-Policy", "same-origin"}}};
  }
  throw NotFound(fmt::format("the page has no file {}", excerpt(name)));
}

}  // namespace

Reply liveness(RequestContext& /*context*/) {
  return json_reply(R"({"status":"ok"})");
}

Reply readiness(RequestContext& context) {
  try {
    context.catalog().require_answer();
  } catch (const StoreError& error) {
    // The route is open to all, so only the log gets the cause.
    Problem problem = Problem::busy("the database does not answer");
    problem.log_note = error.what();
    throw Problem(problem);
  }
  return json_reply(R"({"status":"ready"})");
}

Reply get_access(RequestContext& context) {
  return json_reply(fmt::format(R"({{"writes":{}}})", context.role() >= TokenRole::kEditor));
}

Reply get_progress(RequestContext& context) {
  const auto found = context.resources().progress.find(context.variable());
  const ProgressBoard::State state = found.value_or(ProgressBoard::State{.phase = ""});
  nlohmann::ordered_json answer{{"phase", nullptr}, {"puzzles", state.puzzles}, {"share", nullptr}};
  if (found) answer["phase"] = state.phase;
  if (state.fraction >= 0) answer["share"] = std::min(state.fraction, 1.0);
  return json_reply(answer.dump());
}

Reply metrics_text(RequestContext& context) {
  const Resources& shared = context.resources();
  std::vector<Sample> samples{
      {"kopi_http_connections", "Open connections.", shared.connections},
      {"kopi_heavy_requests", "Checks, imports, exports and deletions of collections at work.",
       shared.heavy.in_use()},
      {"kopi_spool_bytes", "Disk held by uploads and by replies to slow clients.",
       shared.spool.used()},
      {"kopi_log_lines_dropped_total", "Log lines that standard error did not take in time.",
       shared.log.dropped()},
  };
  std::uint64_t up = 1;
  try {
    const Stats stats = context.catalog().stats();
    samples.push_back({"kopi_puzzles", "Stored puzzles.", stats.puzzles});
    samples.push_back({"kopi_classes", "Classes of equivalent stored puzzles.", stats.classes});
    samples.push_back({"kopi_collections", "Collections.", stats.collections});
  } catch (const StoreError&) {
    up = 0;
  }
  samples.push_back({"kopi_database_up", "1 if the database answers.", up});
  return {.content_type = "text/plain; version=0.0.4; charset=utf-8",
          .body = shared.metrics.text(samples)};
}

Reply api_description(RequestContext& /*context*/) {
  return {.content_type = kJsonType, .body = std::string(embedded::openapi().front().content)};
}

Reply page_index(RequestContext& /*context*/) {
  return page_file_named("index.html");
}

Reply page_file(RequestContext& context) {
  if (context.variable() == "words.json") return json_reply(render::vocabulary_json());
  return page_file_named(context.variable());
}

}  // namespace kopi::http::handlers
