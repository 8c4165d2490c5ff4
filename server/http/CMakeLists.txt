include("${PROJECT_SOURCE_DIR}/cmake/Httplib.cmake")
# Its CMake package also wants the web server and the HTTP client of parts that are not used here.
find_library(PROMETHEUS_CORE_LIBRARY prometheus-cpp-core REQUIRED)
find_path(PROMETHEUS_INCLUDE_DIR prometheus/registry.h REQUIRED)

kopi_layer(
  kopi_http
  admission.cpp backlog.cpp call.cpp collection_handlers.cpp connection.cpp connection_pool.cpp
  crew.cpp gatekeeper.cpp json_body.cpp metrics.cpp poller.cpp problem.cpp protocol.cpp
  puzzle_handlers.cpp query.cpp request_log.cpp routes.cpp runtime.cpp server.cpp service.cpp
  site_handlers.cpp socket.cpp tool_handlers.cpp url.cpp)
target_include_directories(kopi_http SYSTEM PRIVATE "${PROMETHEUS_INCLUDE_DIR}")
target_link_libraries(
  kopi_http
  PUBLIC kopi_catalog
  PRIVATE kopi_render kopi_web kopi_httplib nlohmann_json::nlohmann_json OpenSSL::Crypto
          "${PROMETHEUS_CORE_LIBRARY}")
kopi_embed(kopi_http openapi BASE "${PROJECT_SOURCE_DIR}/schema"
           FILES "${PROJECT_SOURCE_DIR}/schema/openapi.json")
