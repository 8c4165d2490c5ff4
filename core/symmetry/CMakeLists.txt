target_sources(kopi_core PRIVATE canonical.cpp hash.cpp operations.cpp symmetries.cpp transform.cpp
               minlex/general_search.cpp minlex/kernel_avx2.cpp minlex/kernel_portable.cpp)

# Both compile the same headers, each in a namespace of its own.
set_source_files_properties(minlex/kernel_avx2.cpp minlex/kernel_portable.cpp
                            TARGET_DIRECTORY kopi_core PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
