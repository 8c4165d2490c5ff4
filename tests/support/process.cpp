#include "support/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>

namespace kopi::test {
namespace {

std::vector<char*> null_terminated(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

std::string kopi_program() {
  return KOPI_PROGRAM;
}

Process::Process(const Command& command) {
  std::vector<std::string> arguments = command.arguments;
  std::vector<std::string> environment = command.environment;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (!std::string_view(*variable).starts_with("KOPI_")) environment.emplace_back(*variable);
  }
  const std::string in = files_.write("in", command.input);
  const std::string out = files_.write("out", "");
  const std::string err = files_.write("err", "");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, in.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out.c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, err.c_str(), O_WRONLY, 0);
  started_ = std::chrono::steady_clock::now();
  const int error =
      posix_spawnp(&id_, arguments.at(0).c_str(), &actions, nullptr,
                   null_terminated(arguments).data(), null_terminated(environment).data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), arguments[0]);
}

Process::~Process() {
  signal(SIGKILL);
  reap(0);
}

void Process::reap(int options) {
  if (status_) return;
  int status = 0;
  pid_t ended = waitpid(id_, &status, options);
  while (ended < 0 && errno == EINTR) ended = waitpid(id_, &status, options);
  if (ended == id_) status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

bool Process::running() {
  reap(WNOHANG);
  return !status_;
}

void Process::signal(int number) const {
  if (!status_) kill(id_, number);
}

Finished Process::wait() {
  reap(0);
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - started_;
  return {status_.value(), out(), err(), took.count()};
}

Finished run(const Command& command) {
  return Process(command).wait();
}

Finished run_kopi(std::vector<std::string> arguments, std::string input) {
  arguments.insert(arguments.begin(), kopi_program());
  return run({std::move(arguments), std::move(input)});
}

}  // namespace kopi::test
