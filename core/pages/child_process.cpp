#include "core/pages/child_process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>

namespace kopi::pages {

ChildProcess::ChildProcess(std::vector<std::string> arguments, Options options)
    : options_(std::move(options)) {
  std::vector<char*> argv;
  argv.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);
  // OpenCV may load OpenBLAS, which like OpenMP would reserve memory for a thread on every core.
  std::string path = "PATH=/usr/local/bin:/usr/bin:/bin", threads = "OMP_NUM_THREADS=1";
  const std::array<char*, 3> environment{path.data(), threads.data(), nullptr};

  std::array<int, 2> out{-1, -1}, errors{-1, -1};
  const bool piped = pipe2(out.data(), O_CLOEXEC) == 0 && pipe2(errors.data(), O_CLOEXEC) == 0;
  int error = piped ? 0 : errno;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, options_.input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, out[1], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, errors[1], STDERR_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  if (options_.own_group) posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

  if (piped)
    error = posix_spawnp(&id_, argv[0], &actions, &attributes, argv.data(), environment.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  for (const int end : {out[1], errors[1]}) close(end);
  pipes_ = {pollfd{out[0], POLLIN}, pollfd{errors[0], POLLIN}};
  if (error == 0) return;
  for (const pollfd& pipe : pipes_) close(pipe.fd);
  throw std::system_error(error, std::generic_category(), "cannot run " + arguments[0]);
}

ChildProcess::~ChildProcess() {
  const pid_t target = options_.own_group ? -id_ : id_;
  kill(target, SIGKILL);
  for (const pollfd& pipe : pipes_) close(pipe.fd);
  // In a container this may be process 1, to which the child's children then fall.
  while (waitpid(target, nullptr, 0) > 0 || errno == EINTR) continue;
}

bool ChildProcess::read(std::span<char> bytes) {
  for (;;) {
    const std::size_t count = buffer_.copy(bytes.data(), bytes.size(), taken_);
    taken_ += count;
    bytes = bytes.subspan(count);
    if (bytes.empty()) return true;
    if (!fill()) return false;
  }
}

std::optional<std::string> ChildProcess::read(std::size_t count) {
  std::string bytes(count, 0);
  return read(bytes) ? std::optional(std::move(bytes)) : std::nullopt;
}

std::optional<std::string> ChildProcess::read_line() {
  std::size_t end = 0;
  while ((end = buffer_.find('\n', taken_)) == std::string::npos) {
    if (!fill()) return std::nullopt;
  }
  return read(end + 1 - taken_);
}

std::string ChildProcess::take_errors() {
  if (poll(&pipes_[1], 1, 0) > 0) gather_errors();
  return std::exchange(errors_, {});
}

void ChildProcess::gather_errors() {
  std::array<char, 1 << 16> bytes;
  const ssize_t count = ::read(pipes_[1].fd, bytes.data(), bytes.size());
  if (count == 0) close(std::exchange(pipes_[1].fd, -1));
  if (count > 0 && errors_.size() < bytes.size()) errors_.append(bytes.data(), count);
}

bool ChildProcess::fill() {
  buffer_.erase(0, std::exchange(taken_, 0));
  std::array<char, 1 << 16> bytes;
  for (;;) {
    if (options_.while_reading) options_.while_reading();
    if (poll(pipes_.data(), pipes_.size(), 100) <= 0) continue;
    if (pipes_[1].revents != 0) gather_errors();
    if (pipes_[0].revents == 0) continue;
    const ssize_t count = ::read(pipes_[0].fd, bytes.data(), bytes.size());
    if (count < 0 && errno == EINTR) continue;
    if (count > 0) buffer_.append(bytes.data(), count);
    return count > 0;
  }
}

}  // namespace kopi::pages
