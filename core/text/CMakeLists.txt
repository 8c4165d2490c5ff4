find_package(ICU REQUIRED COMPONENTS uc)
find_package(date REQUIRED)

add_library(kopi_text STATIC dates.cpp decoding.cpp html.cpp search_words.cpp text.cpp text_input.cpp)
target_link_libraries(kopi_text PUBLIC kopi_core ICU::uc PRIVATE date::date nlohmann_json::nlohmann_json)
kopi_warnings(kopi_text)
