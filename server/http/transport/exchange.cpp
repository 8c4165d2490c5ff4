#include "exchange.h"

#include <fmt/format.h>

#include <httplib.h>
#include <array>
#include <ctime>
#include <exception>
#include <iterator>
#include <string>

#include "core/text/text.h"
#include "incoming_request.h"

namespace kopi::http {
namespace {

constexpr std::size_t kChunkBytes = 64 << 10;

// What the request allows its reply to be. The defaults suit one that could not be read.
struct Framing {
  bool keep_alive = false;
  bool chunked = false;
  bool head_only = false;
};

std::string head_of(const Reply& reply, const Framing& framing) {
  const std::time_t now = std::time(nullptr);
  std::tm utc{};
  std::array<char, 32> date{};
  std::strftime(date.data(), date.size(), "%a, %d %b %Y %T GMT", gmtime_r(&now, &utc));
  std::string head = fmt::format("HTTP/1.1 {} {}\r\nDate: {}\r\n", reply.status,
                                 httplib::status_message(reply.status), date.data());
  const auto add = [&](std::string_view name, std::string_view value) {
    head.append(name).append(": ").append(value).append("\r\n");
  };
  for (const auto& [name, value] : reply.headers) add(name, value);
  if (!reply.content_type.empty()) add("Content-Type", reply.content_type);
  if (reply.stream && framing.chunked) add("Transfer-Encoding", "chunked");
  if (!reply.stream && reply.status != 204)
    add("Content-Length", std::to_string(reply.body.size()));
  if (!framing.keep_alive) add("Connection", "close");
  return head += "\r\n";
}

// If the stream fails, the last chunk is never sent, so that a part cannot pass for the whole.
void send_reply(Connection& connection, const Reply& reply, const Framing& framing) {
  const std::string head = head_of(reply, framing);
  connection.write(framing.head_only ? head : head + reply.body);
  if (!reply.stream || framing.head_only) return;
  std::string chunk;
  const auto send_chunk = [&] {
    if (framing.chunked) chunk = fmt::format("{:x}\r\n{}\r\n", chunk.size(), chunk);
    connection.write(chunk, Connection::kMaySpool);
    chunk.clear();
  };
  reply.stream([&](std::string_view bytes) {
    chunk += bytes;
    if (chunk.size() >= kChunkBytes) send_chunk();
  });
  if (!chunk.empty()) send_chunk();
  send_chunk();
}

// Whether the connection may carry another request. Throws if the reply is cut off.
bool answer_request(Connection& connection, Service& service) {
  Framing framing;
  const std::optional<Problem> fault = read_request(connection, [&](IncomingRequest& request) {
    const Reply reply = service.answer(request);
    const Traffic& traffic = connection.traffic();
    framing = {.keep_alive = request.allows_another() && !traffic.stopping && !traffic.crowded,
               .chunked = !request.is_http_1_0(),
               .head_only = request.method() == "HEAD"};
    send_reply(connection, reply, framing);
  });
  if (fault) send_reply(connection, service.refuse(*fault, connection.remote_address()), framing);
  connection.flush();
  return framing.keep_alive;
}

}  // namespace

bool answer_requests(Connection& connection, Service& service) noexcept try {
  while (connection.begin_request()) {
    if (answer_request(connection, service)) continue;
    connection.linger();
    return false;
  }
  return true;
} catch (const std::exception&) {
  // An HTTP/1.0 stream has no last chunk to leave out, so only a reset marks it as broken.
  connection.socket().reset_on_close();
  return false;
}

}  // namespace kopi::http
