find_package(ZLIB REQUIRED)

add_library(kopi_text STATIC dates.cpp decoding.cpp text.cpp text_input.cpp)
target_link_libraries(kopi_text PUBLIC kopi_core PRIVATE ZLIB::ZLIB)
kopi_warnings(kopi_text)
