kopi_layer(kopi_symmetry_oracles exhaustive.cpp)
target_link_libraries(kopi_symmetry_oracles PUBLIC kopi_core)

kopi_test(symmetry_test
          SOURCES canonical_test.cpp hash_test.cpp kernel_test.cpp operations_test.cpp
                  transform_test.cpp
          LIBRARIES kopi_symmetry_oracles)
