target_sources(kopi_core PRIVATE assignment.cpp chance.cpp closest.cpp match.cpp near_keys.cpp
                                 analyzed_grid.cpp similar.cpp similar_chance.cpp part_hasher.cpp
                                 digit_pairs.cpp solution_parts.cpp strength.cpp)
target_sources(kopi_core PRIVATE board_keys.cpp board_match.cpp board_strength.cpp)
