#include "http/transport/protocol.h"

#include <fmt/format.h>
#include <httplib.h>

#include <exception>
#include <limits>
#include <utility>

#include "core/text/text.h"
#include "http/api/url.h"

// cpp-httplib parses requests and frames replies here, but it gets its bytes from a Connection and
// does not run its own accept loop. That loop has no deadline for a whole request, cannot take a
// thread back from an idle client, and cuts off streamed replies when it stops.
namespace kopi::http {
namespace {

constexpr std::size_t kChunkBytes = 64 << 10;
// The most chunk or form framing between two pieces of content: the library would buffer any
// amount.
constexpr std::size_t kMaxFraming = 256 << 10;

// The service ignores these headers, but the library would act on them or refuse odd values.
std::string without_ignored_headers(std::string_view head) {
  std::string kept;
  kept.reserve(head.size());
  while (!head.empty()) {
    const std::string_view line = take_until(head, '\n');
    const std::string_view name = line.substr(0, line.find(':'));
    if (name.size() > 7 || !is_one_of(lowercase(name), {"accept", "range", "upgrade"})) {
      kept.append(line) += '\n';
    }
  }
  return kept;
}

// One request and its reply: a Request to the service, and a Stream to the library.
class Exchange final : public Request, public httplib::Stream {
 public:
  Exchange(Connection& connection, Service& service, std::string_view head)
      : connection_(connection), service_(service), head_(without_ignored_headers(head)) {}

  bool keeps_connection() const { return keep_alive_; }
  bool answered() const { return answered_; }

  // The library's hooks, in the order in which it calls them.

  void prepare(httplib::Request& request) {
    request_ = &request;
    // The service does the routing, and the library sees a single route.
    request.path = "/any";
    expects_continue_ = lowercase(take_header("Expect")) == "100-continue" && !is_http_1_0();
    encoding_ = lowercase(take_header("Content-Encoding"));
    if (!request.has_header("Transfer-Encoding")) {
      // Without a length the library would take all that follows for a body.
      if (!request.has_header("Content-Length")) request.set_header("Content-Length", "0");
      size_ = parse_number(request.get_header_value("Content-Length"));
    }
    body_pending_ = size_ != 0;
    // A body is read by its content, unless it really is a form.
    if (is_form() && !contains(request.get_header_value("Content-Type"), "boundary=")) {
      request.headers.erase("Content-Type");
    }
  }

  void answer(httplib::Response& response, const httplib::ContentReader* reader) {
    reader_ = reader;
    if (size_ || lowercase(request_->get_header_value("Transfer-Encoding")) == "chunked") {
      set_reply(service_.answer(*this), response);
      keep_alive_ = !body_pending_;
    } else {
      refuse(response);
    }
  }

  void refuse(httplib::Response& response) {
    const Problem problem(
        400,
        "malformed HTTP: a bad request line or header, more than 100 headers, one over 8 KiB, or "
        "a Content-Length and Transfer-Encoding that do not give the body's length");
    set_reply(service_.refuse(problem, remote_address()), response);
  }

  void finish_headers(httplib::Response& response) {
    const Traffic& traffic = connection_.traffic();
    keep_alive_ = keep_alive_ && !traffic.stopping && !traffic.crowded && !is_http_1_0() &&
                  !contains(lowercase(request_->get_header_value("Connection")), "close");
    for (const char* name : {"Connection", "Keep-Alive", "Accept-Ranges"}) {
      response.headers.erase(name);
    }
    if (!keep_alive_) response.set_header("Connection", "close");
    if (response.status == 204) response.headers.erase("Content-Length");
  }

  // Request

  std::string_view method() const override { return request_->method; }
  std::string_view target() const override { return request_->target; }
  std::string_view remote_address() const override { return connection_.remote_address(); }
  std::string_view local_address() const override { return connection_.local_address(); }
  std::optional<std::uint64_t> announced_size() const override { return size_; }
  bool is_form() const override { return request_->is_multipart_form_data(); }
  bool is_gzip() const override { return is_one_of(encoding_, {"gzip", "x-gzip"}); }

  std::optional<std::string_view> header(const std::string& name) const override {
    const auto [first, end] = request_->headers.equal_range(name);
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
    if (expects_continue_) connection_.write("HTTP/1.1 100 Continue\r\n\r\n");
    const auto on_part = [&](const httplib::FormData& part) {
      begin_part({part.name, !part.filename.empty()});
      return true;
    };
    const auto on_bytes = [&](const char* bytes, std::size_t size) {
      if (size > 0) framing_ = 0;
      receive({bytes, size});
      return true;
    };
    const bool whole = is_form() ? (*reader_)(on_part, on_bytes) : (*reader_)(on_bytes);
    if (connection_.timed_out()) {
      throw Problem(408, "the body came too slowly (--client-timeout); nothing was stored");
    }
    if (!whole || input_ended_) {
      throw Problem(400, "the body is cut off, or its chunks or form parts are malformed");
    }
    body_pending_ = false;
  }

  void throw_if_abandoned() const override {
    if (connection_.traffic().aborting) throw Problem::busy("the server is shutting down");
    if (connection_.client_gone()) throw Problem(kClientGone, "the client closed the connection");
  }

  // httplib::Stream

  ssize_t read(char* bytes, std::size_t size) override {
    if (head_read_ < head_.size()) {
      const std::size_t count = head_.copy(bytes, size, head_read_);
      head_read_ += count;
      return static_cast<ssize_t>(count);
    }
    // After a refusal the library would read the whole body, however large, only to drop it.
    if (answered_ || framing_ > kMaxFraming) return -1;
    const std::size_t count = connection_.read({bytes, size});
    framing_ += count;
    input_ended_ = count == 0;
    return input_ended_ ? -1 : static_cast<ssize_t>(count);
  }

  ssize_t write(const char* bytes, std::size_t size) override {
    return connection_.write({bytes, size}, streaming_) ? static_cast<ssize_t>(size) : -1;
  }

  // read() and write() do their own waiting.
  bool is_readable() const override { return true; }
  bool wait_readable() const override { return true; }
  bool wait_writable() const override { return true; }
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  socket_t socket() const override { return connection_.socket().descriptor(); }
  time_t duration() const override { return 0; }

 private:
  bool is_http_1_0() const { return request_->version == "HTTP/1.0"; }

  std::string take_header(const std::string& name) {
    std::string value = request_->get_header_value(name);
    if (!value.empty()) request_->headers.erase(name);
    return value;
  }

  void set_reply(Reply reply, httplib::Response& response) {
    answered_ = true;
    response.status = reply.status;
    for (auto& [name, value] : reply.headers) {
      response.headers.emplace(std::string(name), std::move(value));
    }
    const std::string type(reply.content_type);
    if (!reply.stream) {
      if (!type.empty()) response.set_content(std::move(reply.body), type);
      return;
    }
    streaming_ = true;
    auto provider = [stream = std::move(reply.stream)](std::size_t, httplib::DataSink& sink) {
      return send_stream(stream, sink);
    };
    if (is_http_1_0()) {
      response.set_content_provider(type, std::move(provider));
    } else {
      response.set_chunked_content_provider(type, std::move(provider));
    }
  }

  // On failure the last chunk is never sent, so that a part cannot pass for the whole.
  static bool send_stream(const std::function<void(const ByteSink&)>& stream,
                          httplib::DataSink& sink) {
    std::string chunk;
    const auto send = [&] {
      if (!chunk.empty() && !sink.write(chunk.data(), chunk.size())) {
        throw Problem(kClientGone, "the client stopped reading");
      }
      chunk.clear();
    };
    try {
      stream([&](std::string_view bytes) {
        chunk += bytes;
        if (chunk.size() >= kChunkBytes) send();
      });
      send();
    } catch (const std::exception&) {
      return false;
    }
    sink.done();
    return true;
  }

  Connection& connection_;
  Service& service_;
  const std::string head_;
  std::size_t head_read_ = 0;
  httplib::Request* request_ = nullptr;
  const httplib::ContentReader* reader_ = nullptr;
  std::optional<std::uint64_t> size_;
  std::string encoding_;
  std::size_t framing_ = 0;
  bool expects_continue_ = false;
  bool body_pending_ = false;
  bool input_ended_ = false;
  bool answered_ = false;
  bool streaming_ = false;
  bool keep_alive_ = false;
};

enum class Ending : std::uint8_t { kKeep, kClose, kCutOff };

// The library's hooks carry no context of their own.
thread_local Exchange* current_exchange = nullptr;

// For a head that the library never gets to see.
std::string closing_message(const Reply& reply) {
  std::string text = fmt::format("HTTP/1.1 {} {}\r\n", reply.status, reason_phrase(reply.status));
  for (const auto& [name, value] : reply.headers) text += fmt::format("{}: {}\r\n", name, value);
  return text + fmt::format("Content-Type: {}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{}",
                            reply.content_type, reply.body.size(), reply.body);
}

}  // namespace

class Protocol::Engine final : httplib::Server {
 public:
  Engine(Service& service, const Socket& listener) : service_(service) {
    // The library streams only while it believes that it is listening.
    svr_sock_ = listener.descriptor();
    // Each route has its own limit, which the service enforces.
    set_payload_max_length(std::numeric_limits<std::size_t>::max());
    set_pre_routing_handler([](const httplib::Request& request, httplib::Response& response) {
      if (request.method == "POST") return HandlerResponse::Unhandled;
      current_exchange->answer(response, nullptr);
      return HandlerResponse::Handled;
    });
    Post("/:any",
         [](const httplib::Request&, httplib::Response& response,
            const httplib::ContentReader& reader) { current_exchange->answer(response, &reader); });
    set_error_handler([](const httplib::Request&, httplib::Response& response) {
      if (!current_exchange->answered()) current_exchange->refuse(response);
    });
    set_post_routing_handler([](const httplib::Request&, httplib::Response& response) {
      current_exchange->finish_headers(response);
    });
  }

  ~Engine() override { svr_sock_ = INVALID_SOCKET; }

  Ending serve(Connection& connection) {
    while (connection.begin_request()) {
      std::string_view head;
      try {
        head = connection.read_head();
      } catch (const Problem& problem) {
        connection.write(closing_message(service_.refuse(problem, connection.remote_address())));
        connection.linger();
        return Ending::kClose;
      }
      Exchange exchange(connection, service_, head);
      if (!run(exchange) || !connection.flush()) return Ending::kCutOff;
      if (!exchange.keeps_connection()) {
        connection.linger();
        return Ending::kClose;
      }
    }
    return Ending::kKeep;
  }

 private:
  bool run(Exchange& exchange) {
    current_exchange = &exchange;
    bool closed = false;
    const bool sent =
        process_request(exchange, {}, 0, {}, 0, false, closed,
                        [&](httplib::Request& request) { exchange.prepare(request); });
    current_exchange = nullptr;
    return sent;
  }

  Service& service_;
};

Protocol::Protocol(Service& service, const Socket& listener)
    : engine_(std::make_unique<Engine>(service, listener)) {}

Protocol::~Protocol() = default;

bool Protocol::serve(Connection& connection) noexcept {
  Ending ending{};
  try {
    ending = engine_->serve(connection);
  } catch (const std::exception&) {
    // Out of memory, or a backlog could not be read: only this client suffers.
    ending = Ending::kCutOff;
  }
  // An HTTP/1.0 stream has no last chunk to leave out, so only a reset marks it as broken.
  if (ending == Ending::kCutOff) connection.socket().reset_on_close();
  return ending == Ending::kKeep;
}

}  // namespace kopi::http
