kopi_layer(kopi_match_oracles exhaustive.cpp)
target_link_libraries(kopi_match_oracles PUBLIC kopi_core)

kopi_test(match_test
  SOURCES assignment_test.cpp chance_test.cpp compare_test.cpp corpora_test.cpp edited_test.cpp
          near_keys_test.cpp same_solution_test.cpp similar_test.cpp
  LIBRARIES kopi_match_oracles)
