#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/support/input_file.h"

namespace kopi::http {

// The files of one input as they arrive. They share one temporary file, so that a form cannot use
// up the server's descriptors.
class Upload {
 public:
  static constexpr std::size_t kMaxFormFiles = 2000;

  // For each file of a form; a plain body needs none. Throws InputError.
  void begin_file(std::string_view name);
  void append(std::string_view bytes) { spool_.append(bytes); }

  // That of its only file, or else how many it has.
  std::string name() const;
  InputFile finish() &&;

 private:
  struct Start {
    std::string name;
    std::uint64_t offset = 0;
  };

  InputFile spool_;
  std::vector<Start> starts_;
  std::set<std::string> names_;
};

}  // namespace kopi::http
