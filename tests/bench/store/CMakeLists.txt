add_library(kopi_bench_store STATIC EXCLUDE_FROM_ALL archive.cpp scaling.cpp workbench.cpp wrk.cpp)
target_link_libraries(kopi_bench_store PUBLIC kopi_bench_harness kopi_render kopi_test_server)

kopi_benchmark(bench_store SOURCES bench_store.cpp crowds.cpp deep.cpp exact.cpp near.cpp padded.cpp
                                   seals.cpp serving.cpp
               LIBRARIES kopi_bench_store)
add_dependencies(bench_store kopi)
