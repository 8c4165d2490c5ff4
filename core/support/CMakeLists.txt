target_sources(kopi_core PRIVATE error.cpp file.cpp input_file.cpp ordered_pipeline.cpp sha256.cpp
                                 stop_signal.cpp)
