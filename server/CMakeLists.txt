add_subdirectory(store)
add_subdirectory(catalog)
add_subdirectory(render)
add_subdirectory(web)
