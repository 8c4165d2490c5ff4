kopi_benchmark(bench_match SOURCES bench_match.cpp)
kopi_benchmark(bench_companions SOURCES bench_companions.cpp)
kopi_benchmark(bench_chance SOURCES bench_chance.cpp)
