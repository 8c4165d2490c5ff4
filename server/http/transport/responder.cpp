#include "responder.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <utility>

#include "core/text/text.h"
#include "http/api/routes.h"

namespace kopi::http {
namespace {

// The most chunk or form framing between two pieces of content: the library would buffer any.
constexpr std::size_t kMaxFraming = 256 << 10;

// Numeric, and in the IPv4 form where there is one.
std::string address_of(decltype(httplib::detail::get_local_ip_and_port) get, int socket) {
  std::string address;
  int port = 0;
  get(socket, address, port);
  return contains(address, '.') ? address.substr(address.rfind(':') + 1) : address;
}

// If the stream fails, the last chunk is never sent, so that a part cannot pass for the whole.
httplib::ContentProviderWithoutLength provider_of(std::function<void(const ByteSink&)> stream) {
  return [stream = std::move(stream)](std::size_t /*offset*/, httplib::DataSink& sink) {
    std::string chunk;
    const auto send_chunk = [&] {
      if (!sink.write(chunk.data(), chunk.size())) throw Problem(kClientGone, "the client left");
      chunk.clear();
    };
    stream([&](std::string_view bytes) {
      if ((chunk += bytes).size() >= 64 << 10) send_chunk();
    });
    if (!chunk.empty()) send_chunk();
    sink.done();
    return true;
  };
}

// One request and its reply, between the library and the service.
class Exchange final : public Request {
 public:
  Exchange(Connection& connection, const Resources& resources)
      : connection_(connection), resources_(resources) {
    try {
      connection.await_head();
    } catch (const Problem& problem) {
      fault_ = problem;
      connection.end_head();
    }
  }

  // Takes out of the head what the library would act on too soon, or wrongly.
  void begin(httplib::Request& message) {
    message_ = &message;
    if (message.get_header_value_count("Host") != 1 && !is_http_1_0()) {
      fault_.emplace(400, "an HTTP/1.1 request must have one Host header");
    }
    expects_continue_ = lowercase(take_header("Expect")) == "100-continue" && !is_http_1_0();
    encoding_ = lowercase(take_header("Content-Encoding"));
    if (!message.has_header("Transfer-Encoding")) {
      // Without a length the library would take all that follows for a body.
      if (!message.has_header("Content-Length")) message.set_header("Content-Length", "0");
      size_ = parse_number(message.get_header_value("Content-Length"));
    }
    const char* framed_by = size_ ? "Content-Length" : "Transfer-Encoding";
    if (message.get_header_value_count(framed_by) != 1 ||
        (!size_ && lowercase(message.get_header_value(framed_by)) != "chunked")) {
      fault_.emplace(400,
                     "the Content-Length or Transfer-Encoding does not give the body's length");
    }
    read_whole_ = size_ == 0;

    // A target in absolute form names the host in place of the header (RFC 9112, 3.2.2).
    std::string& url = message.target;
    const std::size_t scheme = url.starts_with('/') ? url.npos : url.find("://");
    if (scheme <= 5 && is_one_of(lowercase(url.substr(0, scheme)), {"http", "https"})) {
      const std::size_t path = url.find_first_of("/?", scheme + 3);
      take_header("Host");
      message.headers.emplace("Host", url.substr(scheme + 3, path - scheme - 3));
      if (!url.erase(0, path).starts_with('/')) url.insert(0, "/");
    }
    // Still encoded, so that %2F in a name does not part it.
    message.path = url.substr(0, url.find('?'));

    // The library knows a form's type only in lower case.
    const std::string type = lowercase(message.get_header_value("Content-Type"));
    if (trimmed(type.substr(0, type.find(';'))) != "multipart/form-data") return;
    const std::string given = take_header("Content-Type");
    if (const std::size_t at = type.find("boundary="); at != type.npos) {
      message.headers.emplace("Content-Type",
                              "multipart/form-data; boundary" + given.substr(at + 8));
    }
  }

  void answer(Service& service, httplib::Response& response, const httplib::ContentReader* reader) {
    reader_ = reader;
    Reply reply = fault_ ? service.refuse(*fault_, remote_address()) : service.answer(*this);
    keep_alive_ = !fault_ && read_whole_ && !is_http_1_0() && !resources_.is_stopping() &&
                  !resources_.crowded &&
                  !contains(lowercase(message_->get_header_value("Connection")), "close");
    send(std::move(reply), response);
  }

  // For every status of 400 or more. Without a message, the library has refused the head.
  void explain(Service& service, const httplib::Request& message, httplib::Response& response) {
    if (message_ != nullptr) return;
    const Problem malformed(
        400,
        "malformed HTTP: a bad request line or header, more than 100 headers, one over 8 KiB, or "
        "a Content-Length and Transfer-Encoding that do not give the body's length");
    send(service.refuse(fault_.value_or(malformed), message.remote_addr), response);
  }

  bool keeps_alive() const { return keep_alive_; }

  std::string_view method() const override { return message_->method; }
  std::string_view target() const override { return message_->target; }
  std::string_view remote_address() const override { return message_->remote_addr; }
  std::string_view local_address() const override { return message_->local_addr; }
  std::optional<std::uint64_t> announced_size() const override { return size_; }
  bool is_form() const override { return message_->is_multipart_form_data(); }
  bool is_gzip() const override { return is_one_of(encoding_, {"gzip", "x-gzip"}); }

  std::optional<std::string_view> header(const std::string& name) const override {
    const auto [first, end] = message_->headers.equal_range(name);
    if (first == end) return std::nullopt;
    if (std::next(first) != end) throw Problem(400, fmt::format("two {} headers", name));
    return first->second;
  }

  void read_body(const std::function<void(const FormPart&)>& begin_part,
                 const ByteSink& receive) override {
    if (!is_gzip() && !is_one_of(encoding_, {"", "identity"})) {
      throw Problem(415, fmt::format("the Content-Encoding {} is not supported; files may be gzip",
                                     excerpt(encoding_)));
    }
    if (expects_continue_) connection_.Stream::write("HTTP/1.1 100 Continue\r\n\r\n");
    const auto on_part = [&](const httplib::FormData& part) {
      begin_part({part.name, part.filename});
      return true;
    };
    const auto on_bytes = [&](const char* bytes, std::size_t size) {
      if (size > 0) connection_.allow(kMaxFraming);
      receive({bytes, size});
      return true;
    };
    connection_.allow(kMaxFraming);
    if (!size_) connection_.expect_chunks();
    read_whole_ = is_form() ? (*reader_)(on_part, on_bytes) : (*reader_)(on_bytes);
    // The library takes a body that is cut off after its last chunk for whole.
    read_whole_ = read_whole_ && !connection_.read_failed();
    if (read_whole_) return;
    if (!connection_.timed_out()) {
      throw Problem(400, "the body is cut off, or its chunks or form parts are malformed");
    }
    throw Problem(408, "the body came too slowly (--client-timeout); nothing was stored");
  }

  void throw_if_abandoned() const override {
    if (connection_.is_aborted()) throw Problem::busy("the server is shutting down");
    if (connection_.client_gone()) throw Problem(kClientGone, "the client closed the connection");
  }

 private:
  bool is_http_1_0() const { return message_->version == "HTTP/1.0"; }

  std::string take_header(const std::string& name) {
    std::string value = message_->get_header_value(name);
    message_->headers.erase(name);
    return value;
  }

  void send(Reply reply, httplib::Response& response) {
    connection_.allow(0);
    response.status = reply.status;
    const std::string type(reply.content_type);
    if (!reply.stream) {
      response.set_content(std::move(reply.body), type);
    } else if (is_http_1_0()) {
      response.set_content_provider(type, provider_of(std::move(reply.stream)));
    } else {
      response.set_chunked_content_provider(type, provider_of(std::move(reply.stream)));
    }
    if (type.empty()) response.headers.erase("Content-Type");
    for (const auto& [name, value] : reply.headers) response.set_header(std::string(name), value);
  }

  Connection& connection_;
  const Resources& resources_;
  httplib::Request* message_ = nullptr;
  const httplib::ContentReader* reader_ = nullptr;
  std::optional<Problem> fault_;
  std::optional<std::uint64_t> size_;
  std::string encoding_;
  bool expects_continue_ = false;
  bool read_whole_ = false;
  bool keep_alive_ = false;
};

// The library gives its handlers no way to the connection, but calls them on its thread.
thread_local Exchange* current_exchange = nullptr;

}  // namespace

void Responder::install_handlers(Service& service) {
  using Message = const httplib::Request&;
  // Each route has its own limit, which the service enforces.
  set_payload_max_length(SIZE_MAX);
  // The library would buffer the body of a request that it gives to no ContentReader.
  set_pre_routing_handler([&](Message message, httplib::Response& response) {
    const Route* route = find_route(message.method, message.path).route;
    if (route != nullptr && route->body != Body::kNone) return HandlerResponse::Unhandled;
    current_exchange->answer(service, response, nullptr);
    return HandlerResponse::Handled;
  });
  const HandlerWithContentReader with_body = [&](Message, auto& response, const auto& reader) {
    current_exchange->answer(service, response, &reader);
  };
  for (const Route& route : routes()) {
    if (route.body == Body::kNone) continue;
    std::string pattern(route.path);  // The library writes {id} as :id.
    std::ranges::replace(pattern, '{', ':');
    std::erase(pattern, '}');
    if (route.method == "POST") Post(pattern, with_body);
    if (route.method == "PUT") Put(pattern, with_body);
    if (route.method == "PATCH") Patch(pattern, with_body);
  }
  set_error_handler([&](Message message, httplib::Response& response) {
    current_exchange->explain(service, message, response);
  });
  set_post_routing_handler([](Message, httplib::Response& response) {
    // These would tell of the library's own loop for a connection, and of ranges.
    for (const char* name : {"Connection", "Keep-Alive", "Accept-Ranges"}) {
      response.headers.erase(name);
    }
    if (response.status == 204) response.headers.erase("Content-Length");
    if (!current_exchange->keeps_alive()) response.set_header("Connection", "close");
    const std::tm now = fmt::gmtime(std::time(nullptr));
    response.set_header("Date", fmt::format("{:%a, %d %b %Y %T} GMT", now));
  });
}

bool Responder::answer_requests(Connection& connection, const Resources& resources) noexcept try {
  const auto remote = address_of(httplib::detail::get_remote_ip_and_port, connection.socket());
  const auto local = address_of(httplib::detail::get_local_ip_and_port, connection.socket());
  while (connection.await_request()) {
    Exchange exchange(connection, resources);
    current_exchange = &exchange;
    bool closed = false;
    const auto begin = [&](httplib::Request& message) { exchange.begin(message); };
    const bool sent = process_request(connection, remote, 0, local, 0, false, closed, begin);
    current_exchange = nullptr;
    if (!sent || !connection.flush()) return false;
    if (exchange.keeps_alive()) continue;
    connection.linger();
    break;
  }
  return true;
} catch (const std::exception&) {
  current_exchange = nullptr;
  return false;
}

}  // namespace kopi::http
