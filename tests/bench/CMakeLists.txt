# Benchmarks are built only on request: `cmake --build build --target benchmarks`.
find_package(CLI11 REQUIRED)
add_custom_target(benchmarks)

kopi_layer(kopi_bench_harness harness.cpp)
target_link_libraries(kopi_bench_harness PUBLIC kopi_test_support CLI11::CLI11)
set_target_properties(kopi_bench_harness PROPERTIES EXCLUDE_FROM_ALL ON)

function(kopi_benchmark target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${target} EXCLUDE_FROM_ALL ${arg_SOURCES})
  target_link_libraries(${target} PRIVATE kopi_bench_harness ${arg_LIBRARIES})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")
  add_dependencies(benchmarks ${target})
endfunction()

add_subdirectory(canonical)
add_subdirectory(boards)
add_subdirectory(match)
add_subdirectory(pages)
add_subdirectory(store)
add_subdirectory(check)
add_subdirectory(survey)
add_subdirectory(postgres)
