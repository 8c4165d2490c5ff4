cmake_minimum_required(VERSION 3.22)
project(kopi VERSION 1.2.0 DESCRIPTION "Plagiarism detection for Sudoku" LANGUAGES CXX)

option(KOPI_TESTS "Build the tests" ON)
option(KOPI_WERROR "Treat compiler warnings in the source as errors" OFF)
option(KOPI_FUZZ "Build only the libFuzzer programs for the readers; needs clang" OFF)
set(KOPI_SANITIZE "" CACHE STRING "Sanitizers to build with, as given to -fsanitize=")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# There are no modules, and newer CMakes leave a source that they scan out of unity builds.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(KOPI_FUZZ)
  set(KOPI_SANITIZE address,undefined)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS -fsanitize=fuzzer-no-link")
endif()
if(KOPI_SANITIZE)
  add_compile_options(-fsanitize=${KOPI_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${KOPI_SANITIZE})
endif()

include(cmake/Layers.cmake)
include(cmake/Embed.cmake)

find_package(Threads REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto SSL)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)

add_subdirectory(core)
if(KOPI_FUZZ)
  add_subdirectory(tests/fuzz)
  return()
endif()
add_subdirectory(server)

include(cmake/Install.cmake)
include(cmake/Package.cmake)

if(KOPI_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

# A sanitized build is quickest to make unoptimised, but its tests would then crawl in these.
if(KOPI_SANITIZE AND KOPI_TESTS)
  foreach(target kopi_core kopi_grid_oracles kopi_match_oracles kopi_symmetry_oracles)
    target_compile_options(${target} PRIVATE $<$<CONFIG:None>:-O1>)
  endforeach()
endif()
