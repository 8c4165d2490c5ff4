kopi_layer(kopi_grid_oracles plain_solver.cpp)
target_link_libraries(kopi_grid_oracles PUBLIC kopi_core)

kopi_test(grid_test SOURCES grid_test.cpp solver_test.cpp LIBRARIES kopi_grid_oracles)
