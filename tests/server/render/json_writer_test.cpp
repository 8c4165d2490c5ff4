#include "render/json/writer.h"

#include <gtest/gtest.h>

#include <limits>
#include <nlohmann/json.hpp>

namespace kopi::render {
namespace {

TEST(JsonWriter, AnyByteInANameOrValueStaysText) {
  for (int byte = 0; byte < 256; ++byte) {
    const std::string text = std::string("a") + static_cast<char>(byte);
    const std::string read_back = byte < 0x80 ? text : "a\uFFFD";
    JsonWriter json;
    json.begin_object().list(text, std::array{text, text}).new_line().field("chance", 1e-30);
    const nlohmann::json expected{{read_back, {read_back, read_back}}, {"chance", 1e-30}};
    EXPECT_EQ(nlohmann::json::parse(json.end_object().take()), expected) << byte;
  }
}

TEST(JsonWriter, AFractionReadsBackAsTheSameFraction) {
  for (const double number : {0.0, 1.0, -2.0, 0.1, 1.0 / 3, 1e15, 1e16, 1e-300, -1.7e308}) {
    JsonWriter json;
    const nlohmann::json read = nlohmann::json::parse(json.value(number).take());
    EXPECT_TRUE(read.is_number_float()) << number;
    EXPECT_EQ(read, number);
  }
  EXPECT_EQ(JsonWriter().value(std::numeric_limits<double>::infinity()).take(), "null");
}

}  // namespace
}  // namespace kopi::render
