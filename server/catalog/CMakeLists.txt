file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
kopi_layer(kopi_catalog ${sources})
target_link_libraries(kopi_catalog PUBLIC kopi_core kopi_formats kopi_store)
target_compile_definitions(kopi_catalog PRIVATE KOPI_VERSION="${PROJECT_VERSION}")
