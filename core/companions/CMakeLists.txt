target_sources(kopi_core PRIVATE diagonal.cpp latin.cpp)
