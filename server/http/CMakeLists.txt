include("${PROJECT_SOURCE_DIR}/cmake/Httplib.cmake")
# Its CMake package also wants the web server and the HTTP client of parts that are not used here.
find_library(PROMETHEUS_CORE_LIBRARY prometheus-cpp-core REQUIRED)
find_path(PROMETHEUS_INCLUDE_DIR prometheus/registry.h REQUIRED)

kopi_layer(
  kopi_http
  api/access_control.cpp
  api/admission.cpp
  api/json_body.cpp
  api/problem.cpp
  api/query.cpp
  api/request_context.cpp
  api/routes.cpp
  api/service.cpp
  api/url.cpp
  handlers/collections.cpp
  handlers/puzzles.cpp
  handlers/site.cpp
  handlers/tools.cpp
  monitoring/metrics.cpp
  monitoring/request_log.cpp
  transport/backlog.cpp
  transport/client_set.cpp
  transport/connection.cpp
  transport/crew.cpp
  transport/poller.cpp
  transport/protocol.cpp
  transport/runtime.cpp
  transport/server.cpp
  transport/socket.cpp)
target_include_directories(kopi_http SYSTEM PRIVATE "${PROMETHEUS_INCLUDE_DIR}")
target_link_libraries(
  kopi_http
  PUBLIC kopi_catalog
  PRIVATE kopi_render kopi_web kopi_httplib nlohmann_json::nlohmann_json OpenSSL::Crypto
          "${PROMETHEUS_CORE_LIBRARY}")
kopi_embed(kopi_http openapi BASE "${PROJECT_SOURCE_DIR}/schema"
           FILES "${PROJECT_SOURCE_DIR}/schema/openapi.json")
