kopi_benchmark(bench_check SOURCES bench_check.cpp speed.cpp stopping.cpp verdicts.cpp
               LIBRARIES kopi_test_server nlohmann_json::nlohmann_json)
add_dependencies(bench_check kopi)
