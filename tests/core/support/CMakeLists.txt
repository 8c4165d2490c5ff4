kopi_test(core_support_tests SOURCES ordered_pipeline_test.cpp read_cache_test.cpp
                                     spill_sorter_test.cpp stop_point_test.cpp)
