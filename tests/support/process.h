#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "support/files.h"

namespace kopi::test {

// The kopi program of this build.
std::string kopi_program();

struct Command {
  std::vector<std::string> arguments;    // The first is the program, looked up on the PATH.
  std::string input;                     // Its standard input.
  std::vector<std::string> environment;  // NAME=value. The caller's own KOPI_* are left out.
};

struct Finished {
  int status = 0;  // The exit status, or 128 plus the signal.
  std::string out;
  std::string err;
  double seconds = 0;
};

// A child process whose output goes to files. It is killed if it outlives this object.
class Process {
 public:
  explicit Process(const Command& command);
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  pid_t id() const { return id_; }
  bool running();
  void signal(int number) const;
  Finished wait();

  // What it has written so far.
  std::string out() const { return read_file(files_.file("out")); }
  std::string err() const { return read_file(files_.file("err")); }

 private:
  void reap(int options);

  TempDirectory files_;
  std::chrono::steady_clock::time_point started_;
  pid_t id_ = 0;
  std::optional<int> status_;
};

Finished run(const Command& command);
Finished run_kopi(std::vector<std::string> arguments, std::string input = {});

}  // namespace kopi::test
