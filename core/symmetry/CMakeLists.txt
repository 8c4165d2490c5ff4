target_sources(kopi_core PRIVATE hash.cpp operations.cpp transform.cpp)
