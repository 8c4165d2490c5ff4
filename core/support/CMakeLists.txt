target_sources(kopi_core PRIVATE error.cpp file.cpp input_file.cpp ordered_pipeline.cpp read_cache.cpp
                                 scratch_directory.cpp sha256.cpp stop_signal.cpp)
