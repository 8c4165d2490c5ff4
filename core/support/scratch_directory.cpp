#include "core/support/scratch_directory.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "core/support/file.h"

namespace kopi {
namespace {

// In a session of its own, so that it outlives a signal to this process's group. Gives an errno.
int spawn_remover(std::string& path, int input, pid_t& child) {
  std::array<std::string, 3> words{"/bin/sh", "-c", R"(read -r line; exec rm -rf -- "$0")"};
  const std::array<char*, 5> arguments{words[0].data(), words[1].data(), words[2].data(),
                                       path.data()};
  const std::array<char*, 1> no_environment{};
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&files, STDOUT_FILENO);
  posix_spawnattr_t settings;
  posix_spawnattr_init(&settings);
  posix_spawnattr_setflags(&settings, POSIX_SPAWN_SETSID);
  const int error =
      posix_spawn(&child, arguments[0], &files, &settings, arguments.data(), no_environment.data());
  posix_spawnattr_destroy(&settings);
  posix_spawn_file_actions_destroy(&files);
  return error;
}

}  // namespace

ScratchDirectory::ScratchDirectory() : path_(temporary_directory() + "/kopi-XXXXXX") {
  const std::string failure = "cannot create a directory in " + temporary_directory();
  if (mkdtemp(path_.data()) == nullptr)
    throw std::system_error(errno, std::generic_category(), failure);
  std::array<int, 2> ends{-1, -1};
  const int error =
      pipe2(ends.data(), O_CLOEXEC) != 0 ? errno : spawn_remover(path_, ends[0], child_);
  close(ends[0]);
  lifeline_ = ends[1];
  if (error == 0) return;
  close(lifeline_);
  rmdir(path_.c_str());
  throw std::system_error(error, std::generic_category(), failure);
}

ScratchDirectory::~ScratchDirectory() {
  close(lifeline_);
  while (waitpid(child_, nullptr, 0) < 0 && errno == EINTR) continue;
}

}  // namespace kopi
