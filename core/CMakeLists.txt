kopi_layer(kopi_core)
target_link_libraries(kopi_core PUBLIC OpenSSL::Crypto Threads::Threads fmt::fmt)

add_subdirectory(support)
add_subdirectory(grid)
add_subdirectory(symmetry)
add_subdirectory(match)
add_subdirectory(companions)
add_subdirectory(formats)
