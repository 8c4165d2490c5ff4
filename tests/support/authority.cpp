#include "support/authority.h"

#include <csignal>
#include <sstream>
#include <stdexcept>

#include "support/server.h"

namespace kopi::test {

TestAuthority::TestAuthority()
    : process_({{"python3", source_path("tests/support/authority.py"), files_.path()}}) {
  eventually([&] { return process_.out().ends_with('\n') || !process_.running(); });
  if (!(std::istringstream(process_.out()) >> port_ >> https_port_))
    throw std::runtime_error("the authority did not start: " + process_.err());
}

void TestAuthority::stop() {
  process_.signal(SIGKILL);
  process_.wait();
}

}  // namespace kopi::test
