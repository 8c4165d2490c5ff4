kopi_benchmark(bench_survey SOURCES bench_survey.cpp LIBRARIES kopi_bench_store)
add_dependencies(bench_survey kopi)
