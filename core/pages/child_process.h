#pragma once

#include <poll.h>
#include <sys/types.h>

#include <array>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace kopi::pages {

// A program whose output is read through a pipe. It gets no shell, and none of this process's
// environment or descriptors but `input`. It is killed when this object goes.
class ChildProcess {
 public:
  struct Options {
    int input = 0;           // The descriptor that becomes its standard input.
    bool own_group = false;  // Its children are killed with it.
    // Called at each read, and ten times a second while waiting. It may throw.
    std::function<void()> while_reading;
  };

  // Throws std::system_error if the program cannot be started.
  ChildProcess(std::vector<std::string> arguments, Options options);
  ~ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  // Each gives nothing if the output ends first.
  std::optional<std::string> read(std::size_t count);
  bool read(std::span<char> bytes);
  std::optional<std::string> read_line();
  // The start of what it has written to standard error since the last call.
  std::string take_errors();

 private:
  bool fill();
  void gather_errors();

  Options options_;
  pid_t id_ = 0;
  std::array<pollfd, 2> pipes_{};  // From its standard output and error.
  std::string errors_;
  std::string buffer_;
  std::size_t taken_ = 0;
};

}  // namespace kopi::pages
