#include "support/server.h"

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <stdexcept>
#include <thread>

namespace kopi::test {

Command serve_command(const std::string& database, const ServerSetup& setup) {
  Command command{.arguments = setup.launcher, .environment = setup.environment};
  std::vector<std::string>& words = command.arguments;
  words.insert(words.end(), {kopi_program(), "serve", "--db", database});
  words.insert(words.end(), setup.arguments.begin(), setup.arguments.end());
  command.environment.emplace_back("KOPI_PORT=0");
  return command;
}

TestDatabase::TestDatabase() : location_(directory_.file("kopi.db")) {
  if (const auto server = postgres_server()) location_ = postgres_.emplace(*server).url();
}

Server::Server(const std::string& database, const ServerSetup& setup)
    : process_(serve_command(database, setup)) {
  eventually([&] { return process_.out().ends_with('\n') || !process_.running(); });
  const std::string banner = process_.out();
  if (banner.empty()) throw std::runtime_error("the server did not start: " + process_.err());
  port_ = static_cast<std::uint16_t>(std::stoi(banner.substr(banner.rfind(':') + 1)));
}

std::uint64_t Server::memory(const std::string& figure) const {
  std::ifstream status("/proc/" + std::to_string(process_.id()) + "/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with(figure + ':')) return std::stoull(line.substr(figure.size() + 1)) << 10;
  }
  throw std::runtime_error("the server has no " + figure);
}

Finished Server::stop() {
  process_.signal(SIGTERM);
  return process_.wait();
}

Finished Server::kill() {
  process_.signal(SIGKILL);
  return process_.wait();
}

bool eventually(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(3));
  }
  return true;
}

int size_from_environment(const char* variable, int otherwise) {
  const char* value = std::getenv(variable);
  return value != nullptr && *value != '\0' ? std::stoi(value) : otherwise;
}

}  // namespace kopi::test
