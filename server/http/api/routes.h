#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "http/api/message.h"
#include "http/api/query.h"

namespace kopi::http {

class RequestContext;

// Least first. After kOpen, each takes the TokenRole of its place, or a higher one.
enum class Access : std::uint8_t { kOpen, kAnyToken, kRead, kWrite, kAdmin };

enum class Body : std::uint8_t {
  kNone,
  kJson,
  kFile,
  kFiles,            // A form may have several, which are one input.
  kFilesAndAgainst,  // Its parts named `against` are a second input.
};

enum class Cost : std::uint8_t {
  kLight,
  kCompute,  // Keeps one core busy for a moment, without the database.
  kHeavy,    // Uses every core and holds a database connection.
};

// All that the service knows of a route: routing, access, limits and metrics follow from this.
struct Route {
  std::string_view method;
  // As OpenAPI writes it. Each {variable} stands for one segment.
  std::string_view path;
  Access access = Access::kWrite;
  Reply (*handle)(RequestContext&) = nullptr;
  std::vector<Parameter> parameters;
  Body body = Body::kNone;
  Cost cost = Cost::kLight;
  // One of the page's files: the query is the page's own affair, and the variable may hold slashes.
  bool is_page = false;
};

std::span<const Route> routes();

struct Routing {
  const Route* route = nullptr;
  std::vector<std::string_view> variables;      // Still percent-encoded.
  std::vector<std::string_view> other_methods;  // Those that the path takes, if there is no route.
};

// What serves a submitter in place of this route, if anything does.
const Route* submitter_route(const Route& route);

// HEAD is routed as GET.
Routing find_route(std::string_view method, std::string_view path);

}  // namespace kopi::http
