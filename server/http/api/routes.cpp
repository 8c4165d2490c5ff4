#include "http/api/routes.h"

#include <fmt/format.h>

#include <optional>

#include "catalog/requests.h"
#include "catalog/review/desk.h"
#include "core/formats/reader.h"
#include "core/formats/write/export.h"
#include "core/support/sha256.h"
#include "core/text/decoding.h"
#include "core/text/text.h"
#include "http/handlers/handlers.h"
#include "render/report_format.h"
#include "render/survey.h"
#include "store/indexes.h"

namespace kopi::http {
namespace {

template <auto Parse>
void parses(std::string_view value) {
  Parse(value);
}

void check_hash(std::string_view value) {
  if (!parse_digest(value)) {
    throw InputError(fmt::format("expected 64 hex digits, not {}", excerpt(value)));
  }
}

void check_search_format(std::string_view value) {
  if (value != "json" && value != "text") throw InputError("must be json or text");
}

// The catalog checks it, and it is not bound by the limit on users' text.
void any_cursor(std::string_view /*value*/) {}

// Every route that reads puzzles from a file takes these besides its own.
std::vector<Parameter> reading(std::vector<Parameter> own) {
  own.insert(own.end(), {{"input_format", parses<parse_format>},
                         {"column"},
                         {"skip_invalid", parses<parse_flag>},
                         {"encoding", parses<parse_encoding>},
                         {"date_order", parses<parse_date_order>},
                         {"rules", parses<parse_rules>},
                         {.name = "correct", .repeats = true}});
  return own;
}

std::vector<Parameter> at_depth(std::vector<Parameter> own) {
  for (const Depth depth : kDepths) own.push_back({name_of(depth), parses<parse_flag>});
  return own;
}

// No parameter here may narrow a search to some collections, or change what is stored.
std::vector<Route> submitter_table() {
  using enum Access;
  using enum Body;
  using namespace handlers;
  const auto own_file = reading({{"name"}, {"author"}, {"source"}, {"published"}});
  return {
      {"POST", "/v1/search", kAnyToken, check_own_grid, at_depth({}), kJson},
      {"POST", "/v1/puzzles", kAnyToken, submit_puzzle, at_depth({}), kJson},
      {"POST", "/v1/check", kAnyToken, check_own_file, at_depth(own_file), kFiles, Cost::kHeavy},
      {"POST", "/v1/collections/{name}/puzzles", kAnyToken, submit_file, own_file, kFiles,
       Cost::kHeavy},
  };
}

std::vector<Route> route_table() {
  using enum Access;
  using enum Body;
  using enum Cost;
  using namespace handlers;

  const Parameter limit{"limit", parses<parse_limit>};
  const Parameter cursor{"cursor", any_cursor};
  const Parameter words{"words", parses<parse_flag>};
  const Parameter index{"index", parses<parse_index_set>};
  const Parameter only{.name = "collection", .repeats = true};
  const Parameter exclude{.name = "exclude", .repeats = true};
  const Parameter crops{"crops", parses<parse_flag>};
  const Parameter report_format{"format", parses<render::parse_report_format>};
  const Parameter all_formats{"all_formats", parses<parse_flag>};
  const Parameter export_format{"format", parses<parse_export_format>};

  const std::vector<Parameter> listing{
      {"q"},         {"collection"}, {"author"}, {"hash", check_hash},          {"import"},
      {"published"}, {"size"},       {"rules"},  {"count", parses<parse_flag>}, limit,
      cursor};
  const auto searching = at_depth({only, exclude, limit, cursor, words});
  std::vector<Parameter> searching_a_grid = searching;
  searching_a_grid.push_back({"format", check_search_format});
  const auto checking = reading(at_depth({only,
                                          exclude,
                                          report_format,
                                          all_formats,
                                          crops,
                                          {"alone", parses<parse_flag>},
                                          {"include_own", parses<parse_flag>},
                                          {.name = "correct_against", .repeats = true},
                                          {"name"},
                                          {"title"},
                                          {"author"},
                                          {"source"},
                                          {"published"}}));
  const Parameter survey_format{"format", parses<render::parse_survey_format>};
  const auto rechecking = at_depth({only, exclude, report_format, all_formats});
  const auto overlapping = at_depth({only, exclude, survey_format});
  const auto profiling = at_depth({survey_format});
  const auto converting = reading({crops, {"doubtful_only", parses<parse_flag>}});
  const auto importing = reading({{"name"},
                                  {"author"},
                                  {"source"},
                                  {"published"},
                                  index,
                                  {"mode", parses<parse_import_mode>},
                                  {"screen", parses<parse_flag>},
                                  {"dry_run", parses<parse_flag>}});
  const std::vector<Parameter> reviewing{{"state", parses<parse_review_state>},
                                         {"collection"},
                                         {"match_collection"},
                                         {"import"},
                                         limit,
                                         cursor,
                                         words};

  return {
      {"POST", "/v1/search", kRead, search, searching_a_grid, kJson},
      {"POST", "/v1/puzzles", kWrite, add_puzzle, at_depth({}), kJson},
      {"GET", "/v1/puzzles", kRead, list_puzzles, listing},
      {"GET", "/v1/puzzles/{id}", kRead, get_puzzle, {words}},
      {"PATCH", "/v1/puzzles/{id}", kWrite, edit_puzzle, {words}, kJson},
      {"GET", "/v1/puzzles/{id}/history", kRead, get_history, {limit, cursor}},
      {"DELETE", "/v1/puzzles/{id}", kWrite, delete_puzzle},
      {"GET", "/v1/puzzles/{id}/duplicates", kRead, list_duplicates, searching},
      {"POST", "/v1/compare", kRead, compare_grids, at_depth({words}), kJson, kCompute},
      {"POST", "/v1/verify", kRead, verify_transform, {}, kJson},
      {"POST", "/v1/batch", kRead, pairwise_batch, {}, kFile, kCompute},
      {"POST", "/v1/check", kRead, check_file, checking, kFilesAndAgainst, kHeavy},
      {"POST", "/v1/convert", kRead, convert_file, converting, kFiles, kHeavy},
      {"GET", "/v1/collections", kRead, list_collections, {limit, cursor}},
      {"GET", "/v1/collections/{name}", kRead, get_collection},
      {"PATCH", "/v1/collections/{name}", kWrite, rename_collection, {}, kJson, kHeavy},
      {"GET", "/v1/collections/{name}/imports", kRead, list_imports, {limit, cursor}},
      {"DELETE", "/v1/collections/{name}/imports/{id}", kWrite, take_back, {}, kNone, kHeavy},
      {"DELETE", "/v1/collections/{name}", kAdmin, delete_collection, {}, kNone, kHeavy},
      {"POST", "/v1/collections/{name}/puzzles", kWrite, import_file, importing, kFiles, kHeavy},
      {"GET", "/v1/collections/{name}/export", kRead, export_file, {export_format}, kNone, kHeavy},
      {"GET", "/v1/collections/{name}/check", kRead, check_stored, rechecking, kNone, kHeavy},
      {"GET", "/v1/collections/{name}/profile", kRead, profile_stored, profiling, kNone, kHeavy},
      {"POST", "/v1/collections/{name}/seals", kWrite, add_seal, {}, kNone, kHeavy},
      {"GET", "/v1/collections/{name}/seals", kRead, list_seals, {limit, cursor}},
      {"GET", "/v1/puzzles/{id}/receipt", kRead, get_receipt},
      {"POST", "/v1/profile", kRead, profile_upload, reading(profiling), kFiles, kHeavy},
      {"POST", "/v1/clusters", kRead, list_clusters, reading(at_depth({})), kFiles, kHeavy},
      {"GET", "/v1/overlap", kRead, get_overlap, overlapping, kNone, kHeavy},
      {"GET", "/v1/events", kRead, list_events, {limit, cursor}},
      {"GET", "/v1/stats", kRead, get_stats},
      {"GET", "/v1/reviews", kRead, list_reviews, reviewing},
      {"GET", "/v1/reviews/{id}", kRead, get_review, {words}},
      {"PUT", "/v1/reviews/{id}/decision", kWrite, decide_review, {}, kJson},
      {"DELETE", "/v1/reviews/{id}/decision", kWrite, reopen_review},
      {"GET", "/v1/tokens", kAdmin, list_tokens, {limit, cursor}},
      {"POST", "/v1/tokens", kAdmin, add_token, {}, kJson},
      {"DELETE", "/v1/tokens/{name}", kAdmin, revoke_token},
      {"GET", "/v1/me", kAnyToken, get_me},
      {"GET", "/v1/access", kAnyToken, get_access},
      {"GET", "/v1/progress/{id}", kRead, get_progress},
      {"POST", "/v1/matrix/diagonal", kRead, matrix_diagonal, {}, kFile, kCompute},
      {"GET", "/v1/latin-squares/{n}", kRead, latin_squares, {}, kNone, kCompute},
      {"GET", "/healthz", kOpen, liveness},
      {"GET", "/readyz", kOpen, readiness},
      {"GET", "/metrics", kRead, metrics_text},
      {"GET", "/openapi.json", kOpen, api_description},
      {.method = "GET", .path = "/", .access = kOpen, .handle = page_index, .is_page = true},
      {.method = "GET",
       .path = "/assets/{name}",
       .access = kOpen,
       .handle = page_file,
       .is_page = true},
  };
}

// The texts of the route's variables.
std::optional<std::vector<std::string_view>> match_path(const Route& route, std::string_view path) {
  std::vector<std::string_view> variables;
  for (std::string_view pattern = route.path;;) {
    const std::size_t open = pattern.find('{');
    if (open == pattern.npos) return path == pattern ? std::optional(variables) : std::nullopt;
    if (!path.starts_with(pattern.substr(0, open))) return std::nullopt;
    path.remove_prefix(open);
    variables.push_back(path.substr(0, route.is_page ? path.npos : path.find('/')));
    if (variables.back().empty()) return std::nullopt;
    path.remove_prefix(variables.back().size());
    pattern.remove_prefix(pattern.find('}') + 1);
  }
}

}  // namespace

std::span<const Route> routes() {
  static const std::vector<Route> table = route_table();
  return table;
}

const Route* submitter_route(const Route& route) {
  static const std::vector<Route> table = submitter_table();
  for (const Route& own : table) {
    if (own.method == route.method && own.path == route.path) return &own;
  }
  return nullptr;
}

Routing find_route(std::string_view method, std::string_view path) {
  if (method == "HEAD") method = "GET";
  Routing routing;
  for (const Route& route : routes()) {
    const auto variables = match_path(route, path);
    if (!variables) continue;
    if (route.method == method) return {&route, *variables};
    routing.other_methods.push_back(route.method);
    if (route.method == "GET") routing.other_methods.emplace_back("HEAD");
  }
  return routing;
}

}  // namespace kopi::http
