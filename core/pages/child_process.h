#pragma once

#include <sys/types.h>

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace kopi::pages {

// A program whose output is read through a pipe. It gets no shell, and none of this process's
// environment or descriptors but `input`. It is killed when this object goes.
class ChildProcess {
 public:
  struct Options {
    int input = 0;             // The descriptor that becomes its standard input.
    bool with_errors = false;  // Its standard error joins its output, instead of being dropped.
    bool own_group = false;    // Its children are killed with it.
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
  std::optional<std::string> read_line();

 private:
  bool fill();

  Options options_;
  pid_t id_ = 0;
  int output_ = -1;
  std::string buffer_;
  std::size_t taken_ = 0;
};

}  // namespace kopi::pages
