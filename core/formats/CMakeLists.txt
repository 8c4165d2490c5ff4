find_package(pugixml REQUIRED)
find_package(EXPAT REQUIRED)
find_package(ZLIB REQUIRED)
# libzip's own CMake package insists on its command-line tools.
find_library(ZIP_LIBRARY zip REQUIRED)
find_path(ZIP_INCLUDE_DIR zip.h REQUIRED)

add_library(kopi_formats STATIC
  corrections.cpp formats.cpp reader.cpp source_file.cpp
  archive/archive_source.cpp archive/zip_file.cpp archive/zip_writer.cpp
  book/book_source.cpp
  json/json_document.cpp json/json_grid.cpp json/json_parser.cpp json/json_record.cpp
  json/json_stream.cpp json/fpuzzles.cpp
  lines/block_row.cpp lines/block_run.cpp lines/list_line.cpp lines/text_parser.cpp
  lines/notation_line.cpp lines/number_arrays.cpp lines/symbol_block.cpp lines/text_survey.cpp
  metadata/captions.cpp metadata/date_columns.cpp metadata/fields.cpp metadata/metadata_builder.cpp
  pairwise/pairwise.cpp pairwise/pairwise_writer.cpp
  parse/cells.cpp parse/diagnostics.cpp parse/grid_sequence.cpp parse/parse_driver.cpp
  parse/parse_output.cpp parse/seen_sides.cpp parse/solo_id.cpp parse/stated_rules.cpp
  parse/symbols.cpp
  table/csv_rows.cpp table/figures.cpp
  table/sheet_parser.cpp table/sheet_placement.cpp table/table_layout.cpp
  table/table_parser.cpp
  workbook/docx.cpp workbook/ods.cpp
  workbook/workbook.cpp workbook/xlsx.cpp workbook/xml_stream.cpp
  write/csv_writer.cpp write/export.cpp write/filter.cpp
  xml/xml_parser.cpp)
target_link_libraries(kopi_formats PUBLIC kopi_text
                      PRIVATE kopi_page_reader pugixml::pugixml ZLIB::ZLIB nlohmann_json::nlohmann_json)
target_link_libraries(kopi_formats PRIVATE EXPAT::EXPAT ${ZIP_LIBRARY})
target_include_directories(kopi_formats SYSTEM PRIVATE ${ZIP_INCLUDE_DIR})
kopi_warnings(kopi_formats)
