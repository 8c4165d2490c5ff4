target_sources(kopi_core PRIVATE error.cpp file.cpp sha256.cpp)
