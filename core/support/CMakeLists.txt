target_sources(kopi_core PRIVATE error.cpp sha256.cpp)
