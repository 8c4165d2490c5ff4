# libkopi is a shared library with the core inside it, so that its users need none of the core's
# dependencies to build and see none of its symbols.
add_library(kopi_library SHARED kopi.cpp)
add_library(kopi::kopi ALIAS kopi_library)
target_include_directories(kopi_library PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>")
target_compile_features(kopi_library INTERFACE cxx_std_17)
target_link_libraries(kopi_library PRIVATE kopi_core)
set_target_properties(kopi_library PROPERTIES OUTPUT_NAME kopi EXPORT_NAME kopi
                      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
kopi_warnings(kopi_library)

# Hidden symbols also let the compiler treat position-independent code as it does the program's.
set_target_properties(kopi_core kopi_library PROPERTIES POSITION_INDEPENDENT_CODE ON
                      CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
