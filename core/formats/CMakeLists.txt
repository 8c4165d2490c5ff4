find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)

add_library(kopi_formats STATIC
  block_row.cpp block_run.cpp captions.cpp cells.cpp csv_record.cpp csv_writer.cpp damage.cpp
  dates.cpp decoding.cpp describer.cpp export.cpp fields.cpp filter.cpp grid_sequence.cpp
  harvest.cpp json_document.cpp json_grid.cpp json_parser.cpp json_record.cpp json_stream.cpp
  list_line.cpp pairwise.cpp pairwise_writer.cpp parser.cpp reader.cpp reading.cpp
  sheet_parser.cpp sheet_placement.cpp table_layout.cpp table_parser.cpp text.cpp text_input.cpp
  text_parser.cpp text_survey.cpp xml_parser.cpp)
target_link_libraries(kopi_formats PUBLIC kopi_core
                      PRIVATE pugixml::pugixml ZLIB::ZLIB nlohmann_json::nlohmann_json)
kopi_warnings(kopi_formats)
