target_sources(kopi_core PRIVATE grid.cpp solver.cpp)
