// The requests that kopi itself sends: to a time-stamping authority, as section 3.4 of RFC 3161
// describes, and to the webhook. Neither follows a redirect.
#include <fmt/format.h>
#include <httplib.h>

#include <chrono>
#include <future>
#include <regex>
#include <stdexcept>

#include "http/api/desk_tasks.h"
#include "http/server.h"

namespace kopi::http {
namespace {

constexpr std::size_t kLargestPeerReply = 1 << 20;

struct Peer {
  std::string name;  // For messages. It holds only the origin, as the rest may be secret.
  std::string origin;
  std::string user;
  std::string password;
  std::string path;
};

Peer peer_at(const std::string& url, const std::string& what) {
  const std::regex shape(R"((https?://)(?:([^:@/]*):([^@/]*)@)?([^/?#@\s]+)/?([^#\s]*))");
  std::smatch part;
  if (!std::regex_match(url, part, shape) || !httplib::Client(part.str(1) + part.str(4)).is_valid())
    throw std::runtime_error(fmt::format("a {} is named by an http:// or https:// URL", what));
  return {fmt::format("the {} at {}{}", what, part.str(1), part.str(4)), part.str(1) + part.str(4),
          httplib::decode_uri_component(part.str(2)), httplib::decode_uri_component(part.str(3)),
          '/' + part.str(5)};
}

// `option` is the one that sets `patience`.
template <typename Error>
httplib::Response post_to(const Peer& url, const std::string& request, const char* type,
                          const httplib::Headers& headers, Duration patience, const char* option,
                          const Progress& progress) {
  httplib::Client client(url.origin);
  // The library cannot be stopped while it connects.
  client.set_connection_timeout(std::min<Duration>(patience, std::chrono::seconds(10)));
  client.set_read_timeout(2 * patience);
  client.set_payload_max_length(kLargestPeerReply);
  client.set_path_encode(false);
  if (!url.user.empty()) client.set_basic_auth(url.user, url.password);
  const Clock::time_point end = Clock::now() + patience;
  std::future<httplib::Result> answer =
      std::async(std::launch::async, [&] { return client.Post(url.path, headers, request, type); });
  const auto is_pending = [&] {
    return answer.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready;
  };
  try {
    while (is_pending()) {
      progress.report({"waiting for the authority"});
      if (Clock::now() > end)
        throw Error(fmt::format("{} did not answer in time ({})", url.name, option));
    }
  } catch (...) {
    while (is_pending()) client.stop();
    throw;
  }
  const httplib::Result reply = answer.get();
  if (!reply) throw Error(url.name + " gave no answer: " + httplib::to_string(reply.error()));
  return *reply;
}

}  // namespace

Authority authority_at(const AuthorityOptions& options) {
  const Peer url = peer_at(options.url, "time-stamping authority");
  if (options.certificates.empty())
    throw std::runtime_error("name the certificates to trust for the authority in KOPI_TSA_CA");
  return {[url, patience = options.timeout](const std::string& request, const Progress& progress) {
            const httplib::Response reply =
                post_to<StampError>(url, request, "application/timestamp-query", {}, patience,
                                    "--tsa-timeout", progress);
            if (reply.status == 200) return reply.body;
            throw StampError(fmt::format("{} answered with status {}", url.name, reply.status));
          },
          read_certificates(options.certificates)};
}

Webhook webhook_at(const WebhookOptions& options) {
  const auto post = [url = peer_at(options.url, "webhook"), patience = options.timeout](
                        const std::string& body, const Headers& headers, const Progress& progress) {
    httplib::Headers sent;
    for (const auto& [name, value] : headers) sent.emplace(std::string(name), value);
    const httplib::Response reply = post_to<std::runtime_error>(
        url, body, "application/json", sent, patience, "--webhook-timeout", progress);
    return Webhook::Answer{reply.status, reply.get_header_value("Retry-After")};
  };
  return {post, webhook_key(options.secret)};
}

}  // namespace kopi::http
