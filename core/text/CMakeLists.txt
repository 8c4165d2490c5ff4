find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(date REQUIRED)

add_library(kopi_text STATIC dates.cpp decoding.cpp html.cpp search_words.cpp text.cpp text_input.cpp)
target_link_libraries(kopi_text PUBLIC kopi_core ICU::uc PRIVATE ICU::i18n date::date)
kopi_warnings(kopi_text)
