#include "http/api/request_context.h"

#include <fmt/format.h>

#include <stdexcept>

#include "core/support/stop_point.h"
#include "core/text/text.h"
#include "http/api/problem.h"
#include "http/api/upload.h"
#include "http/api/url.h"

namespace kopi::http {
namespace {

constexpr Duration kCheckpointInterval = std::chrono::milliseconds(100);
constexpr Duration kShortWait = std::chrono::milliseconds(50);
// So much of a JSON body needs no budget, so that large ones cannot starve the ordinary ones.
constexpr std::size_t kFreeJsonBytes = 16 << 10;

std::vector<std::string> decoded_variables(const Routing& routing) {
  std::vector<std::string> texts;
  std::string_view pattern = routing.route->path;
  for (const std::string_view variable : routing.variables) {
    take_until(pattern, '{');
    const Place place{.field = std::string(take_until(pattern, '}'))};
    texts.push_back(percent_decode(variable, false, place));
    check_text(texts.back(), texts.back().size(), place);
  }
  return texts;
}

bool is_against(const FormPart& part, Body body) {
  return body == Body::kFilesAndAgainst && part.name == "against";
}

// Splits a form's parts: those of one name are the content, and the others must be the route's
// parameters.
class FormSplitter {
 public:
  static constexpr std::size_t kMaxFieldBytes = 64 << 10;

  FormSplitter(Query& query, Body body) : query_(query), body_(body) {}

  // True if the part is content.
  bool begin(const FormPart& part) {
    end();
    if (part.filename.empty() && query_.allows(part.name)) {
      field_ = part.name;
      return false;
    }
    if (is_against(part, body_)) return true;
    const bool takes_several = body_ == Body::kFiles || body_ == Body::kFilesAndAgainst;
    if (content_ && !(takes_several && part.name == *content_)) {
      throw InputError(fmt::format(
          "the form has both {} and {}; send {}, and otherwise only this route's parameters",
          excerpt(*content_), excerpt(part.name),
          takes_several ? "the files as `file`" : "one file"));
    }
    content_ = part.name;
    return true;
  }

  // False if the bytes are content.
  bool take(std::string_view bytes) {
    if (!field_) return false;
    field_bytes_ += bytes.size();
    if (field_bytes_ > kMaxFieldBytes) {
      throw LimitError(fmt::format("the form's parameters are over {} bytes", kMaxFieldBytes),
                       {.field = *field_});
    }
    value_ += bytes;
    return true;
  }

  void end() {
    if (field_) query_.add(*field_, std::exchange(value_, {}));
    field_.reset();
  }

 private:
  Query& query_;
  Body body_;
  std::optional<std::string> content_;  // The name of its parts.
  std::optional<std::string> field_;
  std::string value_;
  std::size_t field_bytes_ = 0;
};

}  // namespace

RequestContext::RequestContext(Resources& resources, Request& request, const Routing& routing,
                               std::string_view query, Caller caller)
    : resources_(resources),
      request_(request),
      caller_(std::move(caller)),
      variables_(decoded_variables(routing)),
      query_(routing.route->parameters, limits().text_length),
      progress_([this](const Progress::Step& step) {
        if (followed_) followed_->update(step);
        note_waiting(step.is_waiting());
        checkpoint();
      }) {
  const Route& route = *routing.route;
  if (!route.is_page) query_.parse(query);
  if (route.body == Body::kJson) {
    receive_json();
  } else if (route.body != Body::kNone) {
    receive_file(route.body);
  } else if (request.announced_size().value_or(0) > 0) {
    throw InputError("this route takes no body; its parameters go in the URL");
  }
  if (route.cost != Cost::kLight) {
    if (const auto id = request.header("X-Progress-Id"))
      followed_.emplace(resources.progress, std::string(*id));
    const StopScope scope([&] { request.throw_if_abandoned(); });
    permit_.emplace(route.cost == Cost::kHeavy ? resources.heavy : resources.compute,
                    resources.options.timeouts.queue);
    if (followed_) followed_->update({"starting"});
  }
  work_began_ = last_checkpoint_ = Clock::now();
}

void RequestContext::receive_json() {
  if (request_.is_gzip()) throw Problem(415, "only files may be sent gzipped, not JSON bodies");
  Budget::Share& share = body_share_.emplace(resources_.json_memory);
  receive(limits().json_bytes, "--max-json", Body::kJson, {}, [&](std::string_view bytes) {
    if (json_.size() + bytes.size() > kFreeJsonBytes && !share.grow(bytes.size())) {
      throw Problem::busy("too many large JSON bodies are arriving; try again shortly");
    }
    json_ += bytes;
  });
}

void RequestContext::receive_file(Body body) {
  Budget::Share& share = body_share_.emplace(resources_.spool);
  Upload own;
  std::optional<Upload> other;
  Upload* current = &own;
  const auto begin_file = [&](const FormPart& part) {
    if (is_against(part, body) && !other) other.emplace();
    current = is_against(part, body) ? &*other : &own;
    current->begin_file(part.filename.empty() ? part.name : part.filename);
  };
  receive(limits().upload_bytes, "--max-upload", body, begin_file, [&](std::string_view bytes) {
    if (!share.grow(bytes.size())) {
      throw Problem::busy("the uploads in hand fill their space (--max-spool); try again shortly");
    }
    current->append(bytes);
  });
  if (request_.is_form()) file_name_ = own.name();
  file_ = std::move(own).finish();
  if (!other) return;
  std::string name = other->name();
  against_ = {std::move(name), std::move(*other).finish()};
}

void RequestContext::receive(std::uint64_t limit, std::string_view limit_name, Body body,
                             const std::function<void(const FormPart&)>& begin_file,
                             const ByteSink& keep) {
  const auto too_large = [&] {
    return LimitError(
        fmt::format("the body is larger than the limit of {} bytes ({})", limit, limit_name));
  };
  // A form's own framing does not count.
  const std::uint64_t framing = request_.is_form() ? FormSplitter::kMaxFieldBytes : 0;
  if (request_.announced_size().value_or(0) > limit + framing) throw too_large();

  FormSplitter form(query_, body);
  std::uint64_t received = 0;
  const auto take = [&](std::string_view bytes) {
    if (form.take(bytes)) return;
    received += bytes.size();
    if (received > limit) throw too_large();
    keep(bytes);
  };
  request_.read_body(
      [&](const FormPart& part) {
        if (form.begin(part) && begin_file) begin_file(part);
      },
      std::ref(take));
  form.end();
}

Page RequestContext::page() const {
  Page page{.cursor = query_.text("cursor")};
  if (const auto limit = query_.text("limit")) page.limit = parse_limit(*limit);
  return page;
}

AskedDepth RequestContext::depth() const {
  AskedDepth asked;
  for (const Depth depth : kDepths) {
    if (const auto flag = query_.text(name_of(depth))) asked.say(depth, parse_flag(*flag));
  }
  return asked;
}

SearchOptions RequestContext::search_options() const {
  return {depth().or_else(Depth::kDeep), {query_.all("collection"), query_.all("exclude")}};
}

Expected RequestContext::expected() const {
  const std::string_view tags = trimmed(request_.header("If-Match").value_or("*"));
  if (tags == "*") return std::nullopt;
  std::vector<std::string> versions;
  for (const std::string_view tag : split_words(tags, ", \t"))
    versions.emplace_back(trimmed(tag, "\""));
  return versions;
}

JsonBody RequestContext::json(std::initializer_list<std::string_view> fields) const {
  return {json_, fields, limits().json_depth};
}

AnyGrid RequestContext::grid() const {
  if (trimmed(json_).empty() || contains(json_, "{")) return json({"grid"}).grid("grid");
  try {
    return read_single_grid(to_utf8(json_));
  } catch (const InputError& error) {
    throw InputError("the body is neither a JSON object nor a grid: " + error.cause(),
                     error.place());
  }
}

const InputFile& RequestContext::file() const {
  if (!file_) throw std::logic_error("the route takes no file");
  return *file_;
}

// Only heavy work reports progress. Most waits are over at once, and those keep their places.
void RequestContext::note_waiting(bool waiting) {
  if (!waiting) {
    if (waiting_permit_) permit_.emplace(resources_.heavy);
    waiting_permit_.reset();
    waiting_since_.reset();
  } else if (!waiting_since_) {
    waiting_since_ = Clock::now();
  } else if (!waiting_permit_ && Clock::now() - *waiting_since_ >= kShortWait) {
    waiting_permit_.emplace(resources_.waiting, Duration::zero());
    permit_.reset();
  }
}

void RequestContext::checkpoint() {
  const Clock::time_point now = Clock::now();
  if (now - work_began_ > resources_.options.timeouts.work) {
    throw Problem::unavailable("the work took longer than the server allows (--work-timeout)");
  }
  if (now - last_checkpoint_ < kCheckpointInterval) return;
  request_.throw_if_abandoned();
  last_checkpoint_ = now;
}

}  // namespace kopi::http
