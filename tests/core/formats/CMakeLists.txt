find_package(ZLIB REQUIRED)

kopi_test(formats_test
  SOURCES blocks_test.cpp embedded_test.cpp export_test.cpp files.cpp filter_test.cpp json_test.cpp limits_test.cpp
          list_test.cpp pairwise_test.cpp samples_test.cpp table_test.cpp xml_test.cpp
          incomplete_test.cpp input_test.cpp layouts_test.cpp other_kinds_test.cpp workbook_test.cpp zips.cpp
  LIBRARIES kopi_formats ZLIB::ZLIB ${ZIP_LIBRARY})
