#pragma once

#include <unistd.h>

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "api_fixture.h"

namespace kopi::test {

// Sanitizers reserve terabytes of address space, and hold on to freed memory.
inline constexpr bool kSanitized = KOPI_SANITIZED;

inline constexpr std::string_view kLastChunk = "\r\n0\r\n\r\n";

class OperationsTest : public ApiTest {
 protected:
  // Stores the collection "large", whose export is far more than sockets buffer.
  void store_large_collection() { import("large", as_list(new_grids(20'000)), "?index=exact"); }

  // Restarts with no room to queue replies on disk, so that a download that is not read keeps
  // its place among the heavy requests for as long as a test likes.
  void start_without_spool(std::vector<std::string> arguments = {}) {
    arguments.insert(arguments.end(), {"--max-spool", "1KiB", "--max-upload", "1KiB"});
    start({arguments});
  }

  // An export of "large" of which only the headers have been read.
  std::unique_ptr<RawClient> stalled_download(const std::string& version = "1.1") {
    auto client = std::make_unique<RawClient>(server().port());
    client->send("GET /v1/collections/large/export HTTP/" + version +
                 "\r\nHost: localhost\r\n\r\n");
    EXPECT_THAT(client->read_through("\r\n\r\n"), testing::StartsWith("HTTP/1.1 200"));
    return client;
  }

  // Connections that each send `bytes` and then nothing.
  std::vector<std::unique_ptr<RawClient>> silent_clients(int count, const std::string& bytes = "") {
    std::vector<std::unique_ptr<RawClient>> clients(count);
    for (auto& client : clients) {
      client = std::make_unique<RawClient>(server().port());
      client->send(bytes);
    }
    return clients;
  }

  int server_threads() {
    const std::string tasks = "/proc/" + std::to_string(server().process().id()) + "/task";
    return static_cast<int>(std::distance(std::filesystem::directory_iterator(tasks), {}));
  }

  // The limit counts the threads of a real user, so it takes root to give the server its own. It
  // does not bind a process with these capabilities.
  static bool can_limit_threads() { return !kSanitized && geteuid() == 0; }
  static std::vector<std::string> with_threads(int most) {
    return {"prlimit", "--nproc=" + std::to_string(most), "setpriv",
            "--ruid=" + std::to_string(40'000 + getpid() % 20'000),
            "--bounding-set=-sys_resource,-sys_admin"};
  }

  static void expect_healthy(const std::string& database) {
    const Finished doctor = run_kopi({"doctor", "--db", database});
    EXPECT_EQ(doctor.status, 0) << doctor.out << doctor.err;
  }
};

}  // namespace kopi::test
