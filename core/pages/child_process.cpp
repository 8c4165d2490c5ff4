#include "core/pages/child_process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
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
  // OpenCV may load OpenBLAS, which would reserve memory for a thread on every core.
  std::string path = "PATH=/usr/local/bin:/usr/bin:/bin", threads = "OPENBLAS_NUM_THREADS=1";
  const std::array<char*, 3> environment{path.data(), threads.data(), nullptr};

  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot run " + arguments[0]);
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, options_.input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  if (options_.with_errors) {
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
  } else {
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  }
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  if (options_.own_group) posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

  const int error =
      posix_spawnp(&id_, argv[0], &actions, &attributes, argv.data(), environment.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  if (error != 0) {
    close(ends[0]);
    throw std::system_error(error, std::generic_category(), "cannot run " + arguments[0]);
  }
  output_ = ends[0];
}

ChildProcess::~ChildProcess() {
  const pid_t target = options_.own_group ? -id_ : id_;
  kill(target, SIGKILL);
  close(output_);
  // In a container this may be process 1, to which the child's children then fall.
  while (waitpid(target, nullptr, 0) > 0 || errno == EINTR) continue;
}

std::optional<std::string> ChildProcess::read(std::size_t count) {
  while (buffer_.size() - taken_ < count) {
    if (!fill()) return std::nullopt;
  }
  return buffer_.substr(std::exchange(taken_, taken_ + count), count);
}

std::optional<std::string> ChildProcess::read_line() {
  std::size_t end = 0;
  while ((end = buffer_.find('\n', taken_)) == std::string::npos) {
    if (!fill()) return std::nullopt;
  }
  return read(end + 1 - taken_);
}

bool ChildProcess::fill() {
  buffer_.erase(0, std::exchange(taken_, 0));
  std::array<char, 1 << 16> bytes;
  for (;;) {
    if (options_.while_reading) options_.while_reading();
    pollfd waiting{.fd = output_, .events = POLLIN};
    if (poll(&waiting, 1, 100) <= 0) continue;
    const ssize_t count = ::read(output_, bytes.data(), bytes.size());
    if (count < 0 && errno == EINTR) continue;
    if (count > 0) buffer_.append(bytes.data(), count);
    return count > 0;
  }
}

}  // namespace kopi::pages
