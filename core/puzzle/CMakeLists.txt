target_sources(kopi_core PRIVATE board.cpp board_solver.cpp notation.cpp rule_words.cpp)
target_sources(kopi_text PRIVATE date.cpp)
