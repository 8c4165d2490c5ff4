kopi_benchmark(bench_pages SOURCES bench_pages.cpp LIBRARIES kopi_test_books)
add_dependencies(bench_pages kopi)
# It reads photos itself, so kopi-pages must lie beside it.
add_custom_command(TARGET bench_pages POST_BUILD COMMAND "${CMAKE_COMMAND}" -E create_symlink
                   $<TARGET_FILE:kopi_pages> "${PROJECT_BINARY_DIR}/bench/kopi-pages")
