kopi_benchmark(bench_desk SOURCES bench_desk.cpp
               LIBRARIES kopi_test_server nlohmann_json::nlohmann_json)
add_dependencies(bench_desk kopi)
