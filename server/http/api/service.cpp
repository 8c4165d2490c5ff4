#include "http/api/service.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <memory>
#include <optional>
#include <random>
#include <utility>

#include "core/support/stop_point.h"
#include "core/text/text.h"
#include "http/api/request_context.h"
#include "http/api/url.h"

namespace kopi::http {
namespace {

Problem no_route(const Routing& routing, std::string_view method, std::string_view path) {
  if (routing.other_methods.empty()) {
    return {404, fmt::format("there is no route {}; /openapi.json lists them", excerpt(path))};
  }
  const std::string allowed = fmt::to_string(fmt::join(routing.other_methods, ", "));
  return {405, fmt::format("this path takes {}, not {}", allowed, method), {{"Allow", allowed}}};
}

}  // namespace

// One request, from its headers to the end of its reply. It is recorded when it goes.
class Service::ActiveRequest {
 public:
  ActiveRequest(Service& service, std::string_view client, std::string_view method)
      : service_(service),
        method_(method),
        outcome_{fmt::format("{:016x}", service.next_id_++), client, method_} {}

  ~ActiveRequest() {
    outcome_.duration = Clock::now() - began_;
    try {
      service_.resources_.metrics.record(outcome_);
      service_.resources_.log.record(outcome_);
    } catch (...) {  // NOLINT(bugprone-empty-catch): the reply matters more.
    }
  }

  Reply dispatch(Request& request) {
    std::string_view query = request.target();
    const std::string_view path = take_until(query, '?');
    Routing routing = find_route(request.method(), path);
    outcome_.route = routing.route;
    const auto needed = [&] { return routing.route ? routing.route->access : Access::kRead; };
    const Caller caller = service_.access_control_.identify(request, needed());
    is_submitter_ = caller.name && caller.role == TokenRole::kSubmitter;
    if (const Route* own =
            is_submitter_ && routing.route ? submitter_route(*routing.route) : nullptr)
      routing.route = own;
    caller.require(needed());
    if (routing.route == nullptr) throw no_route(routing, request.method(), path);
    RequestContext& context =
        context_.emplace(service_.resources_, request, routing, query, caller);
    const StopScope scope([&] { context.checkpoint(); });
    return stamped(routing.route->handle(context));
  }

  Reply refuse(const Problem& problem) {
    outcome_.note = problem.log_note;
    // The database's own words may name what it holds.
    if (is_submitter_ && problem.status >= 500) {
      return stamped(Problem(problem.status, "the server cannot do this now", problem.headers)
                         .reply(outcome_.id));
    }
    return stamped(problem.reply(outcome_.id));
  }

  // Takes over a reply's stream, which may refer to the context and so must go before it.
  void hold(std::function<void(const ByteSink&)> stream) { stream_ = std::move(stream); }

  void stream(const ByteSink& out) {
    const StopScope scope([this] {
      if (context_) context_->checkpoint();
    });
    try {
      stream_([&](std::string_view bytes) {
        outcome_.bytes += bytes.size();
        stop_point();
        out(bytes);
      });
    } catch (const std::exception&) {
      const Problem problem = Problem::current();
      outcome_.status = problem.status;
      outcome_.note = "the reply was cut off";
      if (!problem.log_note.empty()) outcome_.note += ": " + problem.log_note;
      throw;
    }
  }

 private:
  Reply stamped(Reply reply) {
    outcome_.status = reply.status;
    outcome_.bytes = reply.body.size();
    reply.headers.emplace_back("X-Request-Id", outcome_.id);
    reply.headers.emplace_back("X-Content-Type-Options", "nosniff");
    reply.headers.emplace_back("Cache-Control", "no-store");
    return reply;
  }

  Service& service_;
  const Clock::time_point began_ = Clock::now();
  const std::string method_;
  Outcome outcome_;
  bool is_submitter_ = false;
  std::optional<RequestContext> context_;
  std::function<void(const ByteSink&)> stream_;
};

// Ids start anywhere, so that those of several servers and runs stay apart in one log.
Service::Service(Resources& resources, const AccessControl& access_control)
    : resources_(resources),
      access_control_(access_control),
      next_id_(std::uint64_t{std::random_device()()} << 32) {}

Reply Service::answer(Request& request) {
  const auto active =
      std::make_shared<ActiveRequest>(*this, request.remote_address(), request.method());
  try {
    Reply reply = active->dispatch(request);
    if (reply.stream) {
      active->hold(std::move(reply.stream));
      reply.stream = [active](const ByteSink& out) { active->stream(out); };
    }
    return reply;
  } catch (const std::exception&) {
    return active->refuse(Problem::current());
  }
}

Reply Service::refuse(const Problem& problem, std::string_view client) {
  return ActiveRequest(*this, client, "-").refuse(problem);
}

}  // namespace kopi::http
