#include "support/client.h"

#include <arpa/inet.h>
#include <curl/curl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

#include "core/text/text.h"

namespace kopi::test {
namespace {

void* new_curl() {
  [[maybe_unused]] static const CURLcode once = curl_global_init(CURL_GLOBAL_NOTHING);
  return curl_easy_init();
}

std::size_t append_body(char* bytes, std::size_t /*one*/, std::size_t size, void* body) {
  static_cast<std::string*>(body)->append(bytes, size);
  return size;
}

std::size_t add_header(char* bytes, std::size_t /*one*/, std::size_t size, void* response) {
  const std::string_view line(bytes, size);
  if (const std::size_t colon = line.find(':'); colon != std::string_view::npos) {
    static_cast<HttpResponse*>(response)->headers[lowercase(line.substr(0, colon))] =
        trimmed(line.substr(colon + 1));
  }
  return size;
}

void set_content(CURL* curl, const HttpRequest& request, curl_mime* form) {
  for (const FormField& field : request.form) {
    curl_mimepart* part = curl_mime_addpart(form);
    curl_mime_name(part, field.name.c_str());
    curl_mime_data(part, field.content.data(), field.content.size());
    if (!field.filename.empty()) curl_mime_filename(part, field.filename.c_str());
  }
  if (!request.form.empty()) {
    curl_easy_setopt(curl, CURLOPT_MIMEPOST, form);
  } else if (request.method == "POST" || !request.body.empty()) {
    curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, curl_off_t(request.body.size()));
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request.body.data());
  }
}

}  // namespace

std::string HttpResponse::header(const std::string& name) const {
  const auto found = headers.find(name);
  return found == headers.end() ? "" : found->second;
}

Client::Client(std::string url, std::string token, Observer observer)
    : url_(std::move(url)),
      token_(std::move(token)),
      observer_(std::move(observer)),
      curl_(new_curl(), curl_easy_cleanup) {}

HttpResponse Client::send(const HttpRequest& request) {
  CURL* curl = curl_.get();
  curl_slist* headers = nullptr;
  for (const std::string& line : request.headers)
    headers = curl_slist_append(headers, line.c_str());
  if (!token_.empty()) {
    headers = curl_slist_append(headers, ("Authorization: Bearer " + token_).c_str());
  }
  curl_mime* form = curl_mime_init(curl);
  HttpResponse response;
  curl_easy_setopt(curl, CURLOPT_URL, (url_ + request.target).c_str());
  curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request.method.c_str());
  curl_easy_setopt(curl, CURLOPT_NOBODY, long{request.method == "HEAD"});
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
  curl_easy_setopt(curl, CURLOPT_PATH_AS_IS, 1L);
  curl_easy_setopt(curl, CURLOPT_PROXY, "");
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, append_body);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &response.body);
  curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, add_header);
  curl_easy_setopt(curl, CURLOPT_HEADERDATA, &response);
  set_content(curl, request, form);

  response.complete = curl_easy_perform(curl) == CURLE_OK;
  long status = 0;
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
  response.status = status >= 200 ? static_cast<int>(status) : 0;
  curl_easy_reset(curl);
  curl_mime_free(form);
  curl_slist_free_all(headers);
  if (observer_) observer_(request, response);
  return response;
}

std::string url_escape(std::string_view text) {
  const std::unique_ptr<char, void (*)(void*)> escaped(
      curl_easy_escape(nullptr, std::string(text).c_str(), static_cast<int>(text.size())),
      curl_free);
  return escaped.get();
}

RawClient::RawClient(std::uint16_t port) : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  const timeval minute{.tv_sec = 60};
  const int buffer_bytes = 128 << 10;
  setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &minute, sizeof minute);
  setsockopt(socket_, SOL_SOCKET, SO_SNDTIMEO, &minute, sizeof minute);
  setsockopt(socket_, SOL_SOCKET, SO_RCVBUF, &buffer_bytes, sizeof buffer_bytes);
  const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  if (connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    const int error = errno;
    close(socket_);
    throw std::system_error(error, std::generic_category(), "connect");
  }
}

RawClient::~RawClient() {
  close(socket_);
}

bool RawClient::send(std::string_view bytes) const {
  return ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes);
}

void RawClient::end_sending() const {
  shutdown(socket_, SHUT_WR);
}

bool RawClient::has_input() const {
  pollfd watched{.fd = socket_, .events = POLLIN};
  return !received_.empty() || poll(&watched, 1, 0) > 0;
}

bool RawClient::receive() {
  std::array<char, 16 << 10> buffer;
  const ssize_t count = recv(socket_, buffer.data(), buffer.size(), 0);
  if (count < 0 && errno == ECONNRESET) reset_ = true;
  if (count > 0) received_.append(buffer.data(), count);
  return count > 0;
}

std::string RawClient::read_through(std::string_view end) {
  while (!contains(received_, end)) {
    if (!receive()) return std::exchange(received_, {});
  }
  std::string taken = received_.substr(0, received_.find(end) + end.size());
  received_.erase(0, taken.size());
  return taken;
}

std::string RawClient::read_all() {
  while (receive()) {
  }
  return std::exchange(received_, {});
}

}  // namespace kopi::test
