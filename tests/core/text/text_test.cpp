#include "core/text/text.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "core/text/dates.h"

namespace kopi::test {
namespace {

using testing::HasSubstr;
using Lines = std::vector<std::string>;

TEST(Dates, InIsoFormMustBeReal) {
  for (const char* text : {"2024-02-29", "2000-02-29", "0001-01-01"})
    EXPECT_TRUE(is_iso_date(text)) << text;
  for (const char* text : {"2023-02-29", "1900-02-29", "2024-13-01", "2024-00-10", "0000-01-01",
                           "2024-3-1", "2024/03/01", "2024-03-01 ", ""}) {
    EXPECT_FALSE(is_iso_date(text)) << text;
  }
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

TEST(Text, FallsBackToWindows1252) {
  EXPECT_EQ(to_utf8("\x80 \x93\xE9\x94\x9F"), "€ “é”Ÿ");
}

}  // namespace
}  // namespace kopi::test
