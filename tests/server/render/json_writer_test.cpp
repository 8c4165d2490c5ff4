#include "render/json/writer.h"

#include <gtest/gtest.h>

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

}  // namespace
}  // namespace kopi::render
