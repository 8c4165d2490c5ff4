file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
kopi_layer(kopi_render ${sources})
target_link_libraries(kopi_render PUBLIC kopi_catalog PRIVATE nlohmann_json::nlohmann_json OpenSSL::Crypto)
