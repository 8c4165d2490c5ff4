#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace kopi::test {

struct FormField {
  std::string name;
  std::string content;
  std::string filename;  // Empty for a plain field.
};

struct HttpRequest {
  std::string method = "GET";
  std::string target;
  std::string body;                  // Sent as `curl --data-binary` sends it.
  std::vector<std::string> headers;  // "Name: value"
  std::vector<FormField> form;       // Sent as `curl -F` sends it, in place of `body`.
};

struct HttpResponse {
  int status = 0;                              // 0 if none arrived.
  bool complete = false;                       // Whether the whole body did.
  std::map<std::string, std::string> headers;  // By lowercase name.
  std::string body;

  // Empty if there is none.
  std::string header(const std::string& name) const;
};

// An HTTP client on libcurl, which keeps its connection open. One thread at a time.
class Client {
 public:
  using Observer = std::function<void(const HttpRequest&, const HttpResponse&)>;

  explicit Client(std::string url, std::string token = {}, Observer observer = {});

  HttpResponse send(const HttpRequest& request);
  HttpResponse get(std::string target) { return send({"GET", std::move(target)}); }
  HttpResponse remove(std::string target) { return send({"DELETE", std::move(target)}); }
  HttpResponse post(std::string target, std::string body) {
    return send({"POST", std::move(target), std::move(body)});
  }

 private:
  std::string url_;
  std::string token_;
  Observer observer_;
  std::unique_ptr<void, void (*)(void*)> curl_;
};

std::string url_escape(std::string_view text);

// A loopback connection that sends and reads just what it is told to, for clients that are slow,
// idle or wrong. It buffers little, so that the server soon notices when it does not read.
class RawClient {
 public:
  explicit RawClient(std::uint16_t port);
  ~RawClient();
  RawClient(const RawClient&) = delete;
  RawClient& operator=(const RawClient&) = delete;

  // False if the server took no more.
  bool send(std::string_view bytes) const;
  void end_sending() const;

  bool has_input() const;
  // These stop early if the connection ends or stays silent for a minute.
  std::string read_through(std::string_view end);
  std::string read_all();
  bool was_reset() const { return reset_; }

 private:
  bool receive();

  int socket_;
  std::string received_;
  bool reset_ = false;
};

}  // namespace kopi::test
