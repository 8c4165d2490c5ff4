target_sources(kopi_core PRIVATE canonical.cpp hash.cpp operations.cpp transform.cpp)
