kopi_layer(kopi_test_support awkward_grids.cpp files.cpp process.cpp random_grids.cpp random_puzzles.cpp)
target_sources(kopi_test_support PRIVATE explanations.cpp generators.cpp matrices.cpp)
target_link_libraries(kopi_test_support PUBLIC kopi_core)
target_compile_definitions(kopi_test_support PRIVATE KOPI_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                     KOPI_PROGRAM="${PROJECT_BINARY_DIR}/kopi")

# A real server and its clients, for the tests and benchmarks that speak HTTP.
find_package(CURL REQUIRED)
add_library(kopi_test_server STATIC authority.cpp client.cpp postgres.cpp server.cpp)
target_link_libraries(kopi_test_server PUBLIC kopi_test_support PRIVATE kopi_formats CURL::libcurl)
kopi_warnings(kopi_test_server)
