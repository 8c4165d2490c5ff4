find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)

add_library(kopi_formats STATIC
  cells.cpp csv_writer.cpp dates.cpp decoding.cpp export.cpp pairwise.cpp pairwise_writer.cpp reader.cpp text.cpp
  text_input.cpp)
target_link_libraries(kopi_formats PUBLIC kopi_core
                      PRIVATE pugixml::pugixml ZLIB::ZLIB nlohmann_json::nlohmann_json)
kopi_warnings(kopi_formats)
