target_sources(kopi_text PRIVATE date.cpp)
