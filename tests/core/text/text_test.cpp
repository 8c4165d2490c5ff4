#include "core/text/text.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <optional>
#include <string>
#include <vector>

#include "core/puzzle/date.h"
#include "core/text/dates.h"
#include "core/text/decoding.h"
#include "core/text/search_words.h"

namespace kopi::test {
namespace {

using testing::HasSubstr;
using Lines = std::vector<std::string>;

TEST(Dates, InIsoFormMustBeReal) {
  for (const char* text : {"2024-02-29", "2000-02-29", "0001-01-01", "2019", "2019-03"})
    EXPECT_EQ(text_of(Date::from_text(text)), text);
  for (const char* text :
       {"2023-02-29", "1900-02-29", "2024-13-01", "2024-00-10", "0000-01-01", "2024-3-1",
        "2024/03/01", "2024-03-01 ", "", "2024-13", "2024-", "-999"}) {
    EXPECT_FALSE(Date::from_text(text)) << text;
  }
}

TEST(Dates, AreBeforeOnlyThoseThatBeginAfterTheirEnd) {
  const auto is_before = [](const char* a, const char* b) {
    return Date::from_text(a)->is_before(*Date::from_text(b));
  };
  EXPECT_TRUE(is_before("2019", "2020-01-01"));
  EXPECT_TRUE(is_before("2019-12", "2020"));
  EXPECT_TRUE(is_before("2020-02-28", "2020-02-29"));
  EXPECT_FALSE(is_before("2019", "2019-12-31"));
  EXPECT_FALSE(is_before("2019-01-01", "2019"));
  EXPECT_FALSE(is_before("2020-02-29", "2020-02-29"));
}

TEST(Dates, AreReadOnlyWhereOneDayFits) {
  for (const char* text : {"2024/3/25", "25.03.2024", "3/25/2024 10:30 PM", "Mon, 25 Mar 2024",
                           "March 25th, 2024", "20240325", "2024-03-25T23:00:00+01:00"}) {
    EXPECT_EQ(read_date(text).iso, "2024-03-25") << text;
  }
  EXPECT_EQ(read_date("03/03/2024").iso, "2024-03-03");
  EXPECT_EQ(read_date("03/01/2024", DateOrder::kMonthFirst).iso, "2024-03-01");
  for (const char* text : {"03/01/2024", "01.03.2024", "25/03/24"}) {
    EXPECT_TRUE(read_date(text).ambiguous && read_date(text).iso.empty()) << text;
  }
  for (const char* text : {"March 2024", "45352", "31.02.2024", "about 2024-03-25"})
    EXPECT_EQ(read_date(text).iso, "") << text;
}

TEST(Text, IsCheckedByCharacters) {
  EXPECT_NO_THROW(check_text("é€\U0001F9E9", 3, {}));
  EXPECT_THROW(check_text("é€\U0001F9E9", 2, {}), LimitError);
  for (const std::string& bad : Lines{"\xE9",
                                      "\xC0\xAF",
                                      "\xE0\x80\xAF",
                                      "\xED\xA0\x80",
                                      "\xF4\x90\x80\x80",
                                      "\xE2\x82",
                                      {'a', '\0'}}) {
    EXPECT_THAT([&] { check_text(bad, 10, {.field = "title"}); },
                testing::ThrowsMessage<InputError>(HasSubstr("title: ")));
  }
}

TEST(Dates, MatchAPatternWhole) {
  for (const char* text :
       {"25-Mar-24", "Mar 25, 24", "3/25/24", "2024年3月25日", "2024 March 25", "(2024-03-25)",
        "Monday the 25th of March 2024 at 9:00", "25. Mar. 2024"}) {
    EXPECT_EQ(read_date(text).iso, "2024-03-25") << text;
  }
  EXPECT_EQ(read_date("Tues 3 Sept 2024").iso, "2024-09-03");
  EXPECT_EQ(read_date("25/03/24", DateOrder::kDayFirst).iso, "2024-03-25");
  for (const char* text :
       {"March 2024 #5", "May/June 2024 (3)", "March 2024 5", "March 15-24", "Mar-24",
        "1/2 March 2024", "2024-03-255", "1.2.3", "2024-03", "Marathon 5 2024", ":", ""}) {
    EXPECT_TRUE(read_date(text).iso.empty() && !read_date(text).ambiguous) << text;
  }
}

std::string decoded(std::string_view bytes, const std::optional<std::string>& stated = {}) {
  StringSource source(bytes);
  TextInput input(source);
  DecodedSource text(input, stated);
  std::string result;
  for (char c = 0; text.read({&c, 1}) != 0;) result += c;
  return result;
}

TEST(Text, ThatCannotBeDecodedComesOutAsInvalidUtf8) {
  EXPECT_EQ(decoded("Caf\xE9 x"), "Caf\xE9 x");
  EXPECT_EQ(decoded("\x90\x94\x90 x", "shift_jis"), "数\xFF x");
  EXPECT_EQ(decoded("\x80 \x93\xE9\x94\x9F", "latin1"), "€ “é”Ÿ");
}

TEST(Text, TakesItsEncodingFromTheMarkThenTheUserThenTheDeclaration) {
  const std::string russian = "\xD1\xF3\xE4\xEE\xEA\xF3";
  const std::string declaration = "<?xml version='1.0' encoding='Windows-1251'?>";
  EXPECT_EQ(decoded(russian, "cp1251"), "Судоку");
  EXPECT_EQ(decoded(declaration + russian), declaration + "Судоку");
  EXPECT_EQ(decoded(declaration + "é", "utf8"), declaration + "é");
  EXPECT_EQ(decoded("\xEF\xBB\xBFé", "cp1251"), "é");
  EXPECT_EQ(decoded("\x90\x94\x93\xC6", "shift_jis"), "数独");
  EXPECT_EQ(decoded("Café \xFF"), "Café \xFF");
  for (const char* name : {"klingon", "../data/x", ""})
    EXPECT_THROW(parse_encoding(name), InputError);
}

TEST(SearchWords, HaveNoCaseAccentsOrPunctuation) {
  using testing::ElementsAre;
  EXPECT_THAT(search_words("Café \"du\" matin* OR CAFE\u0301"),
              ElementsAre("cafe", "du", "matin", "or"));
  EXPECT_THAT(search_words("Łódź, Straße; SØREN İzmir Ｎº７"),
              ElementsAre("izmir", "lodz", "no7", "soren", "strasse"));
  EXPECT_EQ(search_words("ЁЛКА Γρίφος"), search_words("елка ΓΡΙΦΟΣ"));
  EXPECT_THAT(search_words("数独12"), ElementsAre("12", "数", "独"));
  EXPECT_THAT(search_words(" *:&'\\ - \u0301"), testing::IsEmpty());
  EXPECT_THAT(search_words(std::string(5000, 'A')), ElementsAre(std::string(100, 'a')));
}

TEST(Times, AreReadInAnyZoneAndGivenInUtc) {
  EXPECT_EQ(read_time("2026-03-01T09:30:00.250Z"), "2026-03-01T09:30:00.250Z");
  EXPECT_EQ(read_time("2026-03-01 00:30:00+01:00"), "2026-02-28T23:30:00.000Z");
  EXPECT_EQ(read_time("2026-03-01t09:30:00.250999z"), "2026-03-01T09:30:00.250Z");
  for (const char* text : {"", "2026-03-01", "2026-03-01T09:30:00", "2026-02-30T09:30:00Z",
                           "2026-03-01T25:30:00Z", "9999-12-31T23:30:00-01:00"}) {
    EXPECT_EQ(read_time(text), std::nullopt) << text;
  }
}

}  // namespace
}  // namespace kopi::test
