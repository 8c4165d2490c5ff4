kopi_layer(kopi_web web.cpp)
target_link_libraries(kopi_web PUBLIC kopi_core)

file(GLOB_RECURSE page_files CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/page/*")
kopi_embed(kopi_web page BASE "${CMAKE_CURRENT_SOURCE_DIR}/page" FILES ${page_files})
