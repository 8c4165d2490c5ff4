kopi_benchmark(bench_check SOURCES bench_check.cpp speed.cpp stopping.cpp LIBRARIES kopi_test_server)
add_dependencies(bench_check kopi)
