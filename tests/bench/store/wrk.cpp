#include "bench/store/wrk.h"

#include <fmt/format.h>

#include "bench/harness.h"
#include "support/random_grids.h"

namespace kopi::bench {
namespace {

constexpr std::string_view kPostEachLine = R"(
local requests, sent = {}, 0
function init(arguments)
  for body in io.lines(arguments[1]) do requests[#requests + 1] = wrk.format("POST", nil, nil, body) end
end
function request()
  sent = sent + 1
  return requests[sent % #requests + 1]
end
)";

double wrk_rate(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"wrk", "-t1", "-c64", "-d4s"});
  const std::string report = run_checked({arguments}).out;
  expect(report.find("Non-2xx") == std::string::npos, "only successes from " + report);
  constexpr std::string_view kRate = "Requests/sec:";
  return std::stod(report.substr(report.find(kRate) + kRate.size()));
}

}  // namespace

double search_rate(const test::Server& server, const std::vector<Grid>& stored,
                   const std::string& target) {
  test::Random random(10);
  test::Client client = server.client();
  std::string bodies;
  for (std::size_t i = 0; i < stored.size(); ++i) {
    const std::string body =
        fmt::format(R"({{"grid":"{}"}})", test::disguise(stored[i], random).text());
    bodies += body + '\n';
    if (i % 50 != 0) continue;
    expect(client.post(target, body).body.find("\"total\":1,") != std::string::npos, "one match");
  }
  const test::TempDirectory directory;
  return wrk_rate({"-s", directory.write("post.lua", kPostEachLine), server.url() + target, "--",
                   directory.write("bodies", bodies)});
}

}  // namespace kopi::bench
