set(kernels minlex/kernel_off.cpp minlex/kernel_128.cpp minlex/kernel_256.cpp)
target_sources(kopi_core PRIVATE canonical.cpp hash.cpp operations.cpp symmetries.cpp transform.cpp
               minlex/general_search.cpp ${kernels})
target_sources(kopi_core PRIVATE general/board_form.cpp general/board_steps.cpp
               general/board_transform.cpp general/colouring.cpp)

# All compile the same headers, each in a namespace of its own.
set_source_files_properties(${kernels} TARGET_DIRECTORY kopi_core
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
