// A year or a month is a date like any other.
#include "api_fixture.h"

namespace kopi::test {
namespace {

using testing::HasSubstr;

class DatesOfRecords : public ApiTest {
 protected:
  std::string ledger(const std::string& column, const std::string& date) {
    return column + ",puzzle\n" + date + "," + grid_.text() + "\n";
  }

  Grid grid_ = new_grid();
};

TEST_F(DatesOfRecords, AnOriginalOfAYearRanksBeforeItsReprintAndIsShownSo) {
  import("reprint", ledger("date", "2020-05-01"));
  import("original", ledger("Year", "1999"));
  import("monthly", ledger("date", "March 2001"));
  const Json matches = json_of(api().post("/v1/search", grid_body(grid_)))["matches"];
  Json dates;
  for (const Json& match : matches) dates.push_back(match["puzzle"]["published"]);
  EXPECT_EQ(dates, (Json{"1999", "2001-03", "2020-05-01"}));
  EXPECT_EQ(matches[0]["puzzle"]["details"], nullptr);
  for (const std::string format : {"html", "text", "csv"}) {
    const std::string report = api().post("/v1/check?format=" + format, grid_.text()).body;
    EXPECT_THAT(report, HasSubstr(format == "csv" ? ",1999," : "ublished 1999"));
    EXPECT_THAT(report, testing::Not(HasSubstr("No date given")));
  }
}

TEST_F(DatesOfRecords, AYearThatIsChangedByAnUpdateOrAnEditIsAChangeAfterReceipt) {
  import("a", ledger("year", "2024"));
  EXPECT_EQ(json_of(api().post("/v1/collections/a/puzzles?mode=update",
                               ledger("year", "1999")))["updated"],
            1);
  Json changed = json_of(api().get("/v1/puzzles/1"))["changed_after_receipt"];
  ASSERT_EQ(changed.size(), 1U);
  EXPECT_EQ(changed[0]["from"], "2024");
  EXPECT_EQ(changed[0]["to"], "1999");

  EXPECT_EQ(run_kopi({"edit", "1", "--published", "1998", "--db", database_.location()}).status, 0);
  EXPECT_EQ(json_of(api().get("/v1/puzzles/1"))["changed_after_receipt"][0]["to"], "1998");
  EXPECT_THAT(api().send({"PATCH", "/v1/puzzles/1", R"({"published": "1998-13"})"}),
              IsProblem(400, "published"));
}

TEST_F(DatesOfRecords, NarrowAList) {
  for (const char* date : {"1999", "1999-03", "1999-03-05", "2000-03-05"})
    add({{"grid", new_grid().text()},
         {"published", date},
         {"collection", "a"},
         {"author", "Desk"}});
  for (const std::string also : {"", "&collection=a", "&collection=a&author=Desk", "&q=desk"}) {
    const auto total = [&](const std::string& date) {
      return json_of(api().get(("/v1/puzzles?limit=1&published=" + date).append(also)))["total"];
    };
    EXPECT_EQ((Json{total("1999"), total("1999-03"), total("2000-03-05"), total("2001")}),
              (Json{3, 2, 1, 0}))
        << also;
  }
}

}  // namespace
}  // namespace kopi::test
