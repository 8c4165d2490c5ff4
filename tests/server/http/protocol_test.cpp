#include <ctime>

#include "api_fixture.h"

namespace kopi::test {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class Wire : public ApiTest {
 protected:
  // All that the server says to these bytes.
  std::string answer_to(const std::string& bytes) {
    RawClient client(server().port());
    client.send(bytes);
    client.end_sending();
    return client.read_all();
  }
};

TEST_F(Wire, PipelinedRequestsAreAnsweredInOrderEvenAfterErrorsAndWithoutLengths) {
  const std::string answers = answer_to(
      "DELETE /v1/puzzles/1 HTTP/1.1\r\nHost: localhost\r\n\r\nPOST /v1/search HTTP/1.1\r\nHost: "
      "localhost\r\n\r\n" +
      raw_post("/v1/search", "{}\r\n", 2) + raw_get("/healthz"));
  EXPECT_THAT(answers, testing::ContainsRegex("^HTTP/1.1 404.*1.1 400.*1.1 400.*1.1 200"));
}

TEST_F(Wire, AnUnreadBodyIsNeverTakenForARequest) {
  const std::string inner = raw_get("/healthz");
  for (const std::string& outer : {raw_post("/nowhere", inner, inner.size()),
                                   "GET" + raw_post("/v1/stats", inner, inner.size()).substr(4)}) {
    EXPECT_THAT(answer_to(outer), AllOf(StartsWith("HTTP/1.1 40"), HasSubstr("Connection: close"),
                                        Not(HasSubstr("HTTP/1.1 200"))));
  }
}

TEST_F(Wire, MalformedHttpGetsAProblem) {
  const std::string post = "POST /v1/check HTTP/1.1\r\nHost: localhost\r\n";
  const std::string file = as_list(new_grids(1));
  const std::vector<std::string> requests{
      "nonsense\r\n\r\n",
      "GET /healthz HTTP/1.1\n\n",
      "GET /healthz HTTP/9.9\r\n\r\n",
      "\x16\x03\x01",
      "GET /healthz HTTP/1.1\r\nNo colon\r\n\r\n",
      "GET /healthz HTTP/1.1\r\nA",
      "GET /healthz HTTP/1.1\r\nHost: localhost\r\nHost: localhost\r\n\r\n",
      post + "Content-Length: -1\r\n\r\n" + file,
      post + "Content-Length: 82x\r\n\r\n" + file,
      post + "Transfer-Encoding: gzip\r\n\r\n" + file,
      post + "Content-Length: 82\r\nTransfer-Encoding: chunked\r\n\r\n" + file,
      post + "Transfer-Encoding: chunked\r\n\r\nzz\r\n",
      post + "Content-Type: multipart/form-data; boundary=b\r\nContent-Length: 82\r\n\r\n" + file};
  for (const std::string& request : requests) {
    EXPECT_THAT(answer_to(request),
                AllOf(StartsWith("HTTP/1.1 400"), HasSubstr("application/problem+json"),
                      HasSubstr("X-Request-Id")))
        << request;
  }
}

TEST_F(Wire, RangeAcceptAndUpgradeAreIgnored) {
  const std::string whole = api().get("/v1/stats").body;
  for (const std::vector<std::string>& headers : std::vector<std::vector<std::string>>{
           {"Range: bytes=0-3"},
           {"Range: nonsense"},
           {"Accept: text/html, *; q=.2"},
           {"Upgrade: websocket", "Connection: Upgrade", "Sec-WebSocket-Version: 13",
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA=="}}) {
    const HttpResponse response = api().send({"GET", "/v1/stats", "", headers});
    EXPECT_EQ(response.status, 200);
    EXPECT_EQ(response.body, whole);
  }
}

TEST_F(Wire, HeadGivesOnlyTheHeaders) {
  import("a", as_list(new_grids(1)));
  for (const std::string path : {"/healthz", "/v1/collections/a/export"}) {
    EXPECT_THAT(answer_to("HEAD " + path + " HTTP/1.1\r\nHost: localhost\r\n\r\n"),
                AllOf(StartsWith("HTTP/1.1 200"), EndsWith("\r\n\r\n"), Not(HasSubstr("{"))));
  }
  EXPECT_EQ(metric("kopi_heavy_requests"), 0);
}

TEST_F(Wire, AnHttp10ClientGetsAStreamWithoutChunks) {
  const std::string file = as_list(new_grids(2));
  import("a", file);
  RawClient client(server().port());
  client.send("GET /v1/collections/a/export?format=list HTTP/1.0\r\n\r\n");
  EXPECT_THAT(client.read_all(), EndsWith("\r\n\r\n" + file));
  EXPECT_FALSE(client.was_reset());
}

TEST_F(Wire, ContinueIsSentOnlyForABodyThatIsWanted) {
  const std::string rest =
      " HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\nContent-Length: 82\r\n\r\n";
  EXPECT_THAT(answer_to("POST /v1/check?typo=1" + rest), StartsWith("HTTP/1.1 400"));
  RawClient client(server().port());
  client.send("POST /v1/check" + rest);
  EXPECT_EQ(client.read_through("\r\n\r\n"), "HTTP/1.1 100 Continue\r\n\r\n");
  client.send(as_list(new_grids(1)));
  EXPECT_THAT(client.read_through("\r\n"), StartsWith("HTTP/1.1 200"));
}

TEST_F(Wire, ACutOffUploadStoresNothing) {
  const std::string file = as_list(new_grids(1));
  const std::string target = "/v1/collections/a/puzzles";
  const std::string chunked =
      "POST " + target + " HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n";
  const std::string part = "--b\r\nContent-Disposition: form-data; name=\"f\"\r\n\r\n" + file;
  const std::vector<std::string> requests{
      raw_post(target, file, 2 * file.size()), chunked + "\r\n52\r\n" + file + "\r\n",
      chunked + "\r\n52\r\n" + file + "\r\n0",
      "POST " + target +
          " HTTP/1.1\r\nHost: localhost\r\nContent-Type: multipart/form-data; boundary=b\r\n" +
          "Content-Length: " + std::to_string(part.size()) + "\r\n\r\n" + part};
  for (const std::string& request : requests) {
    EXPECT_THAT(answer_to(request), AllOf(StartsWith("HTTP/1.1 400"), HasSubstr("cut off")));
  }
  EXPECT_EQ(stored_puzzles(), 0);
}

TEST_F(Wire, AChunkSizeIsHexDigitsAndAtMostAnExtension) {
  const auto with_size = [&](const std::string& size) {
    const std::string file = as_list(new_grids(1));
    return "POST /v1/check HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n1\r\n" +
           file.substr(0, 1) + "\r\n" + size + "\r\n" + file.substr(1) + "\r\n0\r\n\r\n";
  };
  for (const std::string size : {"51", "0051", "51;name=value", "51 ;name"}) {
    EXPECT_THAT(answer_to(with_size(size)), StartsWith("HTTP/1.1 200")) << size;
  }
  for (const std::string size : {"+51", "51zz", "-2", " 51", "0x51", "", "10000000000000051"}) {
    // The connection stays open, so a server that waits for more gives no 400.
    RawClient client(server().port());
    client.send(with_size(size));
    EXPECT_THAT(client.read_through("\r\n"), StartsWith("HTTP/1.1 400")) << size;
  }
}

TEST_F(Wire, EveryReplyHasTheDate) {
  const std::time_t before = std::time(nullptr);
  for (const std::string& request : {raw_get("/healthz"), std::string("nonsense\r\n\r\n"),
                                     raw_post("/v1/check", as_list(new_grids(1)), kCells + 1)}) {
    const std::string answer = answer_to(request);
    const std::size_t header = answer.find("\r\nDate: ");
    ASSERT_NE(header, std::string::npos) << answer;
    std::tm date{};
    ASSERT_NE(strptime(&answer[header], " Date: %a, %d %b %Y %T GMT", &date), nullptr) << answer;
    EXPECT_THAT(timegm(&date), AllOf(testing::Ge(before), testing::Le(std::time(nullptr))));
  }
}

TEST_F(Wire, OnlyHttp10MayLeaveOutTheHost) {
  EXPECT_THAT(answer_to("GET /healthz HTTP/1.1\r\n\r\n"),
              AllOf(StartsWith("HTTP/1.1 400"), HasSubstr("Host header")));
  EXPECT_THAT(answer_to("GET /healthz HTTP/1.0\r\n\r\n"), StartsWith("HTTP/1.1 200"));
}

TEST_F(Wire, AnAbsoluteTargetIsServedAndNamesTheHost) {
  EXPECT_THAT(answer_to(raw_get("http://localhost:80/v1/puzzles?limit=0")), HasSubstr("limit: "));
  EXPECT_THAT(answer_to(raw_get("HTTP://127.0.0.1")), HasSubstr("text/html"));
  EXPECT_THAT(answer_to(raw_get("http://other.example/healthz")), StartsWith("HTTP/1.1 403"));
  EXPECT_THAT(answer_to("GET http://localhost/healthz HTTP/1.1\r\nHost: other.example\r\n\r\n"),
              StartsWith("HTTP/1.1 200"));
  EXPECT_THAT(answer_to(raw_get("/v1/puzzles?author=http://a/b")), StartsWith("HTTP/1.1 200"));
  EXPECT_THAT(answer_to(raw_get("http")), StartsWith("HTTP/1.1 404"));
}

TEST_F(Wire, AFormIsKnownByItsTypeInAnyCase) {
  const std::string part = "--aB\r\ncontent-disposition: form-data; name=\"";
  const std::string form = part + "format\"\r\n\r\ncsv\r\n" + part + "f\"\r\n\r\n" +
                           as_list(new_grids(1)) + "\r\n--aB--\r\n";
  for (const std::string type : {"Multipart/Form-Data; Boundary=aB",
                                 "MULTIPART/FORM-DATA ;charset=UTF-8; BOUNDARY=\"aB\""}) {
    const HttpResponse response =
        api().send({"POST", "/v1/check", form, {"Content-Type: " + type}});
    EXPECT_THAT(response.header("content-type"), StartsWith("text/csv")) << response.body;
  }
}

}  // namespace
}  // namespace kopi::test
