find_path(NAUTY_INCLUDE_DIR nauty/nauty.h REQUIRED)
find_library(NAUTY_LIBRARY nauty REQUIRED)

kopi_layer(kopi_board_oracles defined_form.cpp nauty_graph.cpp sample_boards.cpp)
target_include_directories(kopi_board_oracles SYSTEM PRIVATE "${NAUTY_INCLUDE_DIR}/nauty")
target_link_libraries(kopi_board_oracles PUBLIC kopi_test_support PRIVATE "${NAUTY_LIBRARY}")
# nauty's headers define many short macros.
set_source_files_properties(nauty_graph.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

kopi_test(board_test
          SOURCES board_form_test.cpp board_match_test.cpp board_solver_test.cpp notation_test.cpp
                  rule_words_test.cpp
          LIBRARIES kopi_board_oracles)
