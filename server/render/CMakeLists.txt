file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
kopi_layer(kopi_render ${sources})
target_link_libraries(kopi_render PUBLIC kopi_catalog PRIVATE nlohmann_json::nlohmann_json OpenSSL::Crypto)
set(packet "${CMAKE_CURRENT_SOURCE_DIR}/packet")
kopi_embed(kopi_render packet_files BASE "${packet}"
           FILES "${packet}/README.txt" "${packet}/check-receipt.py")
