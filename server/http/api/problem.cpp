#include "http/api/problem.h"

#include <algorithm>
#include <cerrno>
#include <new>
#include <system_error>
#include <utility>

#include "catalog/requests.h"
#include "core/receipt/time_stamp.h"
#include "core/text/text.h"
#include "render/json/reading.h"
#include "render/words/reading.h"
#include "store/store_error.h"

namespace kopi::http {
namespace {

constexpr std::string_view kInternalError =
    "an internal error; the server's log has the cause under this request's id";

std::string_view reason_phrase(int status) {
  static constexpr std::pair<int, std::string_view> kPhrases[] = {
      {400, "Bad Request"},
      {401, "Unauthorized"},
      {403, "Forbidden"},
      {404, "Not Found"},
      {405, "Method Not Allowed"},
      {408, "Request Timeout"},
      {409, "Conflict"},
      {412, "Precondition Failed"},
      {413, "Content Too Large"},
      {414, "URI Too Long"},
      {415, "Unsupported Media Type"},
      {431, "Request Header Fields Too Large"},
      {kClientGone, "Client Closed Request"},
      {502, "Bad Gateway"},
      {503, "Service Unavailable"},
      {507, "Insufficient Storage"},
  };
  for (const auto& [code, phrase] : kPhrases) {
    if (code == status) return phrase;
  }
  return "Internal Server Error";
}

Problem refusal_of(int status, const InputError& error) {
  const bool by_curl = is_one_of(error.diagnostic().code, {"no_line_ends", "damaged_gzip"});
  Problem problem(
      status, error.text(render::as_parameter) +
                  (by_curl ? "; curl -d removes line ends, so send files with --data-binary" : ""));
  problem.diagnostic = error.diagnostic();
  problem.place = error.place();
  return problem;
}

// Only the detail names the server's flag, since a message must suit the web page too.
Diagnostic without_flag(Diagnostic diagnostic) {
  std::string& message = diagnostic.message;
  const std::size_t start = message.find(" (--");
  if (const std::size_t end = message.find(')', start); end != std::string::npos)
    message.erase(start, end + 1 - start);
  return diagnostic;
}

Problem noted(Problem problem, std::string note) {
  problem.log_note = std::move(note);
  return problem;
}

Problem store_problem(const StoreError& error) {
  if (error.kind() == StoreError::Kind::kUnavailable) return Problem::busy(error.what());
  return noted({error.kind() == StoreError::Kind::kFull ? 507 : 500, error.what()}, error.what());
}

Problem system_problem(const std::system_error& error) {
  switch (error.code().value()) {
    case ENOSPC:
    case EDQUOT:
    case EFBIG:
      return {507, "the disk is full: the server has no room for a temporary file"};
    case EAGAIN:
    case EMFILE:
    case ENFILE:
    case ENOMEM:
      return Problem::busy("the server is short of threads, files or memory");
    default:
      return {500, std::string(kInternalError)};
  }
}

}  // namespace

Problem::Problem(int code, const std::string& detail, Headers extra)
    : std::runtime_error(detail),
      status(code),
      headers(std::move(extra)),
      diagnostic{lowercase(reason_phrase(code)), detail} {
  std::ranges::replace(diagnostic.code, ' ', '_');
}

Problem Problem::unavailable(const std::string& detail) {
  return noted({503, detail}, detail);
}

Problem Problem::busy(const std::string& detail) {
  return noted({503, detail, {{"Retry-After", "1"}}}, detail);
}

Problem Problem::current() {
  try {
    throw;
  } catch (const Problem& problem) {
    return problem;
  } catch (const LimitError& error) {
    return refusal_of(413, error);
  } catch (const InputError& error) {
    return refusal_of(400, error);
  } catch (const NotFound& error) {
    return {404, error.what()};
  } catch (const Conflict& error) {
    Problem problem(409, error.diagnostic.words("", render::as_parameter));
    problem.diagnostic = error.diagnostic;
    problem.counts = error.counts;
    return problem;
  } catch (const StaleVersion& error) {
    return {412, error.what()};
  } catch (const StampError& error) {
    return noted({502, error.what()}, error.what());
  } catch (const StoreError& error) {
    return store_problem(error);
  } catch (const std::system_error& error) {
    return noted(system_problem(error), error.what());
  } catch (const std::bad_alloc&) {
    return busy("the server is short of memory");
  } catch (const std::exception& error) {
    return noted({500, std::string(kInternalError)}, error.what());
  }
}

Reply Problem::reply(std::string_view request_id) const {
  render::JsonWriter json;
  json.begin_object().field("type", "about:blank").field("title", reason_phrase(status));
  render::diagnostic_fields(json.field("status", status).field("detail", what()),
                            without_flag(diagnostic));
  for (const auto& [name, count] : counts) json.field(name, count);
  if (!place.part.file.empty()) json.field("file", place.part.file);
  if (place.part.page != 0) json.field("page", place.part.page);
  if (!place.part.sheet.empty()) json.field("sheet", place.part.sheet);
  if (place.line != 0) json.field("line", place.line);
  if (place.column != 0) json.field("column", place.column);
  if (!place.field.empty()) json.field("field", place.field);
  return {.status = status,
          .content_type = "application/problem+json",
          .body = json.field("request_id", request_id).end_object().take() + '\n',
          .headers = headers};
}

}  // namespace kopi::http
