find_package(GTest REQUIRED)
include(GoogleTest)

# Tests spend their time in the libraries under test, so optimising them only slows the build.
function(kopi_test target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${target} ${arg_SOURCES})
  target_compile_options(${target} PRIVATE -O0)
  target_link_libraries(${target} PRIVATE kopi_test_support ${arg_LIBRARIES} GTest::gmock
                                          GTest::gtest_main)
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES TIMEOUT 300 LABELS "${target}")
endfunction()

add_subdirectory(support)
add_subdirectory(core/support)
add_subdirectory(core/grid)
add_subdirectory(core/symmetry)
add_subdirectory(core/match)
add_subdirectory(core/companions)
add_subdirectory(core/text)
add_subdirectory(core/formats)
add_subdirectory(server/store)
add_subdirectory(server/catalog)
add_subdirectory(server/cli)
add_subdirectory(server/render)
add_subdirectory(server/http)
add_subdirectory(server/operations)
add_subdirectory(server/release)
add_subdirectory(package)
add_subdirectory(server/postgres)
add_subdirectory(bench)
# Only scripts/fuzz builds these. They are named here so that the linter knows their flags.
add_subdirectory(fuzz EXCLUDE_FROM_ALL)
