// Asks a time-stamping authority over HTTP, as section 3.4 of RFC 3161 describes.
#include <fmt/format.h>
#include <httplib.h>

#include <chrono>
#include <future>
#include <regex>
#include <stdexcept>

#include "http/server.h"

namespace kopi::http {
namespace {

constexpr std::size_t kLargestStampReply = 1 << 20;

struct AuthorityUrl {
  std::string origin;  // All that messages show, as the rest may be secret.
  std::string user;
  std::string password;
  std::string path;
};

AuthorityUrl parse_authority_url(const std::string& url) {
  const std::regex shape(R"((https?://)(?:([^:@/]*):([^@/]*)@)?([^/?#@\s]+)/?([^#\s]*))");
  std::smatch part;
  if (!std::regex_match(url, part, shape) || !httplib::Client(part.str(1) + part.str(4)).is_valid())
    throw std::runtime_error("a time-stamping authority is named by an http:// or https:// URL");
  return {part.str(1) + part.str(4), httplib::decode_uri_component(part.str(2)),
          httplib::decode_uri_component(part.str(3)), '/' + part.str(5)};
}

std::string post_to(const AuthorityUrl& url, const std::string& request, Duration patience,
                    const Progress& progress) {
  httplib::Client client(url.origin);
  // The library cannot be stopped while it connects.
  client.set_connection_timeout(std::min<Duration>(patience, std::chrono::seconds(10)));
  client.set_read_timeout(2 * patience);
  client.set_payload_max_length(kLargestStampReply);
  client.set_path_encode(false);
  if (!url.user.empty()) client.set_basic_auth(url.user, url.password);
  const Clock::time_point end = Clock::now() + patience;
  std::future<httplib::Result> answer = std::async(std::launch::async, [&] {
    return client.Post(url.path, request, "application/timestamp-query");
  });
  const auto is_pending = [&] {
    return answer.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready;
  };
  const auto failure = [&](const std::string& what) {
    return StampError(fmt::format("the time-stamping authority at {} {}", url.origin, what));
  };
  try {
    while (is_pending()) {
      progress.report({"waiting for the authority"});
      if (Clock::now() > end) throw failure("did not answer in time (--tsa-timeout)");
    }
  } catch (...) {
    while (is_pending()) client.stop();
    throw;
  }
  const httplib::Result reply = answer.get();
  if (!reply) throw failure("gave no answer: " + httplib::to_string(reply.error()));
  if (reply->status != 200) throw failure(fmt::format("answered with status {}", reply->status));
  return reply->body;
}

}  // namespace

Authority authority_at(const AuthorityOptions& options) {
  const AuthorityUrl url = parse_authority_url(options.url);
  if (options.certificates.empty())
    throw std::runtime_error("name the certificates to trust for the authority in KOPI_TSA_CA");
  return {[url, patience = options.timeout](const std::string& request, const Progress& progress) {
            return post_to(url, request, patience, progress);
          },
          read_certificates(options.certificates)};
}

}  // namespace kopi::http
