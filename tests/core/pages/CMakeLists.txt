add_library(kopi_test_books STATIC book_reading.cpp drawn_book.cpp)
target_include_directories(kopi_test_books PUBLIC .)
target_link_libraries(kopi_test_books PUBLIC kopi_test_support kopi_formats)
kopi_warnings(kopi_test_books)

kopi_test(pages_test SOURCES books_test.cpp decoder_safety_test.cpp entries_test.cpp variants_test.cpp
          LIBRARIES kopi_test_books kopi_page_reader)
add_dependencies(pages_test kopi)
# Beside kopi-pages.
set_target_properties(pages_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
if(KOPI_SANITIZE)
  target_compile_definitions(pages_test PRIVATE KOPI_SANITIZED)
endif()
