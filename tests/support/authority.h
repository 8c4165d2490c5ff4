#pragma once

#include <string>

#include "support/process.h"

namespace kopi::test {

// Runs authority.py, which says what paths and files it has.
class TestAuthority {
 public:
  TestAuthority();

  std::string url(const std::string& path = "") const {
    return "http://127.0.0.1:" + port_ + '/' + path;
  }
  std::string https_url() const { return "https://127.0.0.1:" + https_port_; }
  std::string file(const std::string& name) const { return files_.file(name); }
  std::string ca() const { return file("ca.pem"); }
  void stop();

 private:
  TempDirectory files_;
  Process process_;
  std::string port_;
  std::string https_port_;
};

}  // namespace kopi::test
