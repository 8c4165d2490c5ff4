#include "incoming_request.h"

#include <fmt/format.h>
#include <httplib.h>

#include <algorithm>
#include <charconv>
#include <exception>
#include <limits>
#include <string>
#include <utility>

#include "core/text/text.h"
#include "http/api/url.h"
#include "worker_pool.h"

// cpp-httplib parses heads, chunks and forms here, from a Connection's bytes. Its own accept loop
// is not used: that has no deadline for a whole request, keeps a thread for each idle client, and
// cuts off streamed replies when it stops.
namespace kopi::http {
namespace {

// The most chunk or form framing between two pieces of content: the library would buffer any
// amount.
constexpr std::size_t kMaxFraming = 256 << 10;
constexpr std::uint64_t kEndless = std::numeric_limits<std::uint64_t>::max();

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

// One request's bytes, as the library reads them. What the library writes is dropped.
class RequestStream final : public httplib::Stream {
 public:
  RequestStream(Connection& connection, std::string_view head)
      : connection_(connection), head_(without_ignored_headers(head)), unread_head_(head_) {}

  // The library gets none of the body outside these two, or it would read a refused one to its end.
  void begin_body(bool chunked) {
    open_ = true;
    chunk_left_ = chunked ? 0 : kEndless;
  }
  void end_body() { open_ = false; }
  bool is_open() const { return open_; }
  void note_content() { framing_ = 0; }

  ssize_t read(char* bytes, std::size_t size) override {
    std::size_t count = unread_head_.copy(bytes, size);
    unread_head_.remove_prefix(count);
    if (count == 0 && open_) {
      count = connection_.read({bytes, size});
      framing_ += count;
      open_ = count > 0 && framing_ <= kMaxFraming && has_sound_chunk_size({bytes, count});
      if (!open_) return -1;
    }
    return count == 0 ? -1 : static_cast<ssize_t>(count);
  }

  ssize_t write(const char* /*bytes*/, std::size_t /*size*/) override { return -1; }
  bool is_readable() const override { return true; }
  bool wait_readable() const override { return true; }
  bool wait_writable() const override { return true; }
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  socket_t socket() const override { return connection_.socket().descriptor(); }
  time_t duration() const override { return 0; }

 private:
  // Before 0.43.4 the library takes "+5" and "5zz" for 5, and "-2" for a chunk without end. It
  // reads such a line byte by byte.
  bool has_sound_chunk_size(std::string_view bytes) {
    if (chunk_left_ > 0) {
      chunk_left_ -= std::min<std::uint64_t>(chunk_left_, bytes.size());
      return true;
    }
    if (!(size_line_ += bytes).ends_with('\n')) return true;
    const std::string line = std::exchange(size_line_, {});
    std::uint64_t size = 0;
    const auto [end, error] = std::from_chars(line.data(), line.data() + line.size(), size, 16);
    const std::string_view rest = trimmed(std::string_view(line).substr(end - line.data()), " \t");
    chunk_left_ = size == 0 ? kEndless : std::min(size, kEndless - 2) + 2;
    return error == std::errc() && (rest == "\r\n" || rest.starts_with(';'));
  }

  Connection& connection_;
  const std::string head_;
  std::string_view unread_head_;
  std::size_t framing_ = 0;
  std::uint64_t chunk_left_ = kEndless;  // With its line end.
  std::string size_line_;
  bool open_ = false;
};

class ParsedRequest final : public IncomingRequest {
 public:
  // Takes from `message` whatever the library would act on, and leaves it a POST to its one route:
  // so the service does the routing, and every method has a body reader.
  ParsedRequest(Connection& connection, RequestStream& stream, httplib::Request& message)
      : connection_(connection),
        stream_(stream),
        message_(message),
        method_(std::exchange(message.method, "POST")),
        has_one_host_(message.get_header_value_count("Host") == 1),
        expects_continue_(lowercase(take_header("Expect")) == "100-continue" && !is_http_1_0()),
        encoding_(lowercase(take_header("Content-Encoding"))) {
    message.path = "/any";
    if (!message.has_header("Transfer-Encoding")) {
      // Without a length the library would take all that follows for a body.
      if (!message.has_header("Content-Length")) message.set_header("Content-Length", "0");
      size_ = parse_number(message.get_header_value("Content-Length"));
    }
    body_pending_ = size_ != 0;
    take_host_from_target();
    recognize_form();
  }

  std::optional<Problem> fault() const {
    if (!has_one_host_ && !is_http_1_0()) {
      return Problem(400, "an HTTP/1.1 request must have one Host header");
    }
    const char* framed_by = size_ ? "Content-Length" : "Transfer-Encoding";
    if (message_.get_header_value_count(framed_by) == 1 &&
        (size_ || lowercase(message_.get_header_value(framed_by)) == "chunked")) {
      return std::nullopt;
    }
    return Problem(400, "the Content-Length or Transfer-Encoding does not give the body's length");
  }

  void set_reader(const httplib::ContentReader& reader) { reader_ = &reader; }
  bool has_reader() const { return reader_ != nullptr; }

  bool is_http_1_0() const override { return message_.version == "HTTP/1.0"; }
  bool allows_another() const override {
    return !body_pending_ && !is_http_1_0() &&
           !contains(lowercase(message_.get_header_value("Connection")), "close");
  }

  std::string_view method() const override { return method_; }
  std::string_view target() const override { return message_.target; }
  std::string_view remote_address() const override { return connection_.remote_address(); }
  std::string_view local_address() const override { return connection_.local_address(); }
  std::optional<std::uint64_t> announced_size() const override { return size_; }
  bool is_form() const override { return message_.is_multipart_form_data(); }
  bool is_gzip() const override { return is_one_of(encoding_, {"gzip", "x-gzip"}); }

  std::optional<std::string_view> header(const std::string& name) const override {
    const auto [first, end] = message_.headers.equal_range(name);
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
      begin_part({part.name, part.filename});
      return true;
    };
    const auto on_bytes = [&](const char* bytes, std::size_t size) {
      if (size > 0) stream_.note_content();
      receive({bytes, size});
      return true;
    };
    stream_.begin_body(!size_);
    const bool whole = is_form() ? (*reader_)(on_part, on_bytes) : (*reader_)(on_bytes);
    if (connection_.timed_out()) {
      throw Problem(408, "the body came too slowly (--client-timeout); nothing was stored");
    }
    if (!whole || !stream_.is_open()) {
      throw Problem(400, "the body is cut off, or its chunks or form parts are malformed");
    }
    body_pending_ = false;
  }

  void expect_slow_work() override { WorkerPool::release_slot(); }

  void throw_if_abandoned() const override {
    if (connection_.traffic().aborting) throw Problem::busy("the server is shutting down");
    if (connection_.client_gone()) throw Problem(kClientGone, "the client closed the connection");
  }

 private:
  std::string take_header(const std::string& name) {
    std::string value = message_.get_header_value(name);
    message_.headers.erase(name);
    return value;
  }

  // A target in absolute form names the host in place of the header (RFC 9112, 3.2.2).
  void take_host_from_target() {
    std::string& target = message_.target;
    const std::size_t scheme = target.starts_with('/') ? 0 : target.find("://");
    if (!is_one_of(lowercase(target.substr(0, scheme)), {"http", "https"}) || scheme > 5) return;
    const std::size_t host = scheme + 3;
    const std::size_t path = target.find_first_of("/?", host);
    take_header("Host");
    message_.headers.emplace("Host", target.substr(host, path - host));
    if (!target.erase(0, path).starts_with('/')) target.insert(0, "/");
  }

  // A body is read by its content, unless it really is a form. The library knows a form's type only
  // in lower case.
  void recognize_form() {
    const std::string type = lowercase(message_.get_header_value("Content-Type"));
    if (trimmed(type.substr(0, type.find(';'))) != "multipart/form-data") return;
    const std::string given = take_header("Content-Type");
    if (const std::size_t at = type.find("boundary="); at != std::string::npos) {
      message_.headers.emplace("Content-Type",
                               "multipart/form-data; boundary" + given.substr(given.find('=', at)));
    }
  }

  Connection& connection_;
  RequestStream& stream_;
  httplib::Request& message_;
  const std::string method_;
  const bool has_one_host_;
  const bool expects_continue_;
  const std::string encoding_;
  std::optional<std::uint64_t> size_;
  bool body_pending_ = false;
  const httplib::ContentReader* reader_ = nullptr;
};

// The library's parser, which only a subclass of its server may call. One thread at a time.
class RequestParser final : httplib::Server {
 public:
  using OnBody = std::function<void(const httplib::ContentReader&)>;

  RequestParser() {
    // Each route has its own limit, which the service enforces.
    set_payload_max_length(std::numeric_limits<std::size_t>::max());
    Post("/:any", [this](const httplib::Request&, httplib::Response&,
                         const httplib::ContentReader& reader) { (*on_body_)(reader); });
  }

  // Calls neither function if the head is malformed.
  void parse(RequestStream& stream, const std::function<void(httplib::Request&)>& on_head,
             const OnBody& on_body) {
    on_body_ = &on_body;
    bool closed = false;
    process_request(stream, {}, 0, {}, 0, true, closed, on_head);
    on_body_ = nullptr;
  }

 private:
  const OnBody* on_body_ = nullptr;
};

}  // namespace

std::optional<Problem> read_request(Connection& connection,
                                    const std::function<void(IncomingRequest&)>& answer) {
  std::string_view head;
  try {
    head = connection.read_head();
  } catch (const Problem& problem) {
    return problem;
  }
  RequestStream stream(connection, head);
  std::optional<ParsedRequest> request;
  std::optional<Problem> fault;
  std::exception_ptr failure;  // The library would swallow it.
  thread_local RequestParser parser;
  parser.parse(
      stream, [&](httplib::Request& message) { request.emplace(connection, stream, message); },
      [&](const httplib::ContentReader& reader) {
        try {
          request->set_reader(reader);
          fault = request->fault();
          if (!fault) answer(*request);
        } catch (const std::exception&) {
          failure = std::current_exception();
        }
        stream.end_body();
      });
  if (failure) std::rethrow_exception(failure);
  if (request && request->has_reader()) return fault;
  return Problem(
      400,
      "malformed HTTP: a bad request line or header, more than 100 headers, one over 8 "
      "KiB, or a Content-Length and Transfer-Encoding that do not give the body's length");
}

}  // namespace kopi::http
