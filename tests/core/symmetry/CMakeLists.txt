kopi_layer(kopi_symmetry_oracles exhaustive.cpp)
target_link_libraries(kopi_symmetry_oracles PUBLIC kopi_core)

kopi_test(symmetry_test
          SOURCES canonical_test.cpp hash_test.cpp kernel_test.cpp operations_test.cpp
                  transform_test.cpp
          LIBRARIES kopi_symmetry_oracles)

# For the `arm` stage of .ci/run.
add_executable(print_vectors EXCLUDE_FROM_ALL print_vectors.cpp)
target_link_libraries(print_vectors PRIVATE kopi_core)
set_target_properties(print_vectors PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
