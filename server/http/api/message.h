#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/support/bytes.h"

// Requests and replies as the service sees them, free of the HTTP library.
namespace kopi::http {

// The heading of one part of a multipart form.
struct FormPart {
  std::string name;
  std::string filename;  // Empty for a plain field.
};

// Valid, on the thread that serves it, until its reply has been written.
class Request {
 public:
  virtual ~Request() = default;

  virtual std::string_view method() const = 0;
  // The path and query, still percent-encoded.
  virtual std::string_view target() const = 0;
  // Throws Problem if the header is repeated.
  virtual std::optional<std::string_view> header(const std::string& name) const = 0;
  virtual std::string_view remote_address() const = 0;
  virtual std::string_view local_address() const = 0;

  // The size of the body, if that is known before it is read.
  virtual std::optional<std::uint64_t> announced_size() const = 0;
  virtual bool is_form() const = 0;
  virtual bool is_gzip() const = 0;
  // At most once. `begin_part` is called only for a form. Passes on what the callbacks throw, and
  // throws Problem if the body is cut off or malformed.
  virtual void read_body(const std::function<void(const FormPart&)>& begin_part,
                         const ByteSink& receive) = 0;

  // Throws Problem if the client has gone or the server will wait no longer.
  virtual void throw_if_abandoned() const = 0;
};

using Headers = std::vector<std::pair<std::string_view, std::string>>;

struct Reply {
  int status = 200;
  std::string_view content_type;  // A literal, as are the headers' names.
  std::string body;
  // If set, writes the body instead. When it throws, the client gets a broken transfer.
  std::function<void(const ByteSink&)> stream;
  Headers headers;
};

inline constexpr std::string_view kJsonType = "application/json";
inline constexpr std::string_view kTextType = "text/plain; charset=utf-8";
inline constexpr std::string_view kCsvType = "text/csv; charset=utf-8";
inline constexpr std::string_view kHtmlType = "text/html; charset=utf-8";

inline Reply json_reply(std::string json, int status = 200) {
  json += '\n';
  return {.status = status, .content_type = kJsonType, .body = std::move(json)};
}

inline Reply tagged(Reply reply, const std::string& version) {
  reply.headers.emplace_back("ETag", '"' + version + '"');
  return reply;
}

}  // namespace kopi::http
