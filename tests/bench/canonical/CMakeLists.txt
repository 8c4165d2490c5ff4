kopi_benchmark(bench_canonical SOURCES awkward.cpp bench_canonical.cpp inputs.cpp race.cpp)
