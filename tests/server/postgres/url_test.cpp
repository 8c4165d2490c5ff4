#include "catalog/search/class_entries.h"
#include "postgres_fixture.h"

namespace kopi::test {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

TEST(DisplayName, KeepsWhatNamesTheDatabase) {
  for (const std::string name :
       {"kopi.db", "/var/lib/kopi/a@b:c.db", "postgres.db", "postgresql://", "postgresql:///kopi",
        "postgres://ann@db.example:5432/kopi", "postgresql://[::1]:5432,b:5433/kopi",
        "postgresql://%2Frun%2Fpostgresql/kopi"}) {
    EXPECT_EQ(display_name(name), name);
  }
  EXPECT_EQ(display_name("postgresql://ann:secret@db:5432/kopi?sslmode=require"),
            "postgresql://ann:***@db:5432/kopi");
}

// None names a server that is running: the socket's directory does not exist.
std::vector<std::string> urls_with_a_password() {
  const std::string host = "%2Fnonexistent";
  return {"postgresql://ann:hush@" + host + "/kopi",
          "postgres://:hush@" + host,
          "postgresql://ann:hush%zzhush@" + host + "/kopi",
          "postgresql://ann:hush hush:hush@" + host + "/kopi",
          "postgresql://ann:hush@" + host + "hush@" + host + "/kopi",
          "postgresql://ann:hush?hush@" + host + "/kopi",
          "postgresql://ann:hush/hush@" + host + "/kopi?host=/nonexistent",
          "postgresql://" + host + ":hush/kopi",
          "postgresql://" + host + "/kopi?password=hush",
          "postgresql://" + host + "/kopi?pass%77ord=hush&sslpassword=hush",
          "postgresql://" + host + "/kopi?password=hush&hush",
          "postgresql://" + host + ":5432/kopi?password=hush@hush",
          "postgresql://" + host + "/kopi&password=hush",
          "postgresql://" + host + "/kopi password=hush@hush",
          "postgresql://ann:hush@[::1/kopi",
          "postgresql:/ann:hush@db/kopi",
          "postgresql+driver://ann:hush@db/kopi",
          "PostgreSQL://ann:hush@db/kopi",
          " postgresql://ann:hush@db/kopi",
          "host=db password=hush"};
}

TEST(DisplayName, HidesAPasswordWhereverItIs) {
  for (const std::string& url : urls_with_a_password()) {
    SCOPED_TRACE(url);
    EXPECT_THAT(display_name(url), Not(HasSubstr("hush")));
    EXPECT_THAT(failure_of([&] { open_store(add_class, {.database = url}); }).second,
                Not(HasSubstr("hush")));
  }
}

TEST(DisplayName, AlsoHidesThePasswordOfAMisplacedUrl) {
  const std::string url = "postgresql://ann:hush@%2Fnonexistent/kopi";
  for (const std::vector<std::string>& arguments : std::vector<std::vector<std::string>>{
           {"doctor", url}, {"serve", "--bd=" + url}, {"serve", "--port", url}, {"convert", url}}) {
    const std::string message = run_kopi(arguments).err;
    EXPECT_THAT(message, HasSubstr("postgresql://ann:***@"));
    EXPECT_THAT(message, Not(HasSubstr("hush")));
  }
}

TEST_F(Postgres, OnThisMachineWantsFewerReadsAtOnceThanItHasConnections) {
  EXPECT_EQ(open_store(add_class, {.database = url(), .connections = 2})->reads_at_once(), 2);
  EXPECT_LT(open_store(add_class, {.database = url(), .connections = 10'000})->reads_at_once(),
            10'000);
}

TEST_F(Postgres, SaysWhyItCannotConnect) {
  const auto refusal = [](const std::string& url) {
    const Finished finished = run_kopi({"doctor", "--db", url});
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.out + finished.err, Not(HasSubstr("hush")));
    return finished.err;
  };
  EXPECT_THAT(refusal(url() + "?password=hush"), HasSubstr("refused the user name or password"));
  EXPECT_THAT(refusal(url() + "_not"), HasSubstr("there is no such database"));
  EXPECT_THAT(refusal(url() + "?hush=1"), HasSubstr("unknown parameter"));
  EXPECT_THAT(refusal(url() + "?sslmode=hush"), HasSubstr("not valid"));
}

}  // namespace
}  // namespace kopi::test
