# What kopi links. The decoders and the vision library are in a program of their own.
add_library(kopi_page_reader STATIC child_process.cpp page.cpp page_reader.cpp)
target_link_libraries(kopi_page_reader PUBLIC kopi_core PRIVATE nlohmann_json::nlohmann_json)
kopi_warnings(kopi_page_reader)

if(NOT KOPI_FUZZ)
  add_subdirectory(engine)
endif()
