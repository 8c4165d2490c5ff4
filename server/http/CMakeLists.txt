find_package(spdlog REQUIRED)
# Its CMake package also wants the web server and the HTTP client of parts that are not used here.
find_library(PROMETHEUS_CORE_LIBRARY prometheus-cpp-core REQUIRED)
find_path(PROMETHEUS_INCLUDE_DIR prometheus/registry.h REQUIRED)

add_library(
  kopi_api STATIC
  api/access_control.cpp
  api/admission.cpp
  api/desk_tasks.cpp
  api/json_body.cpp
  api/problem.cpp
  api/progress_board.cpp
  api/query.cpp
  api/request_context.cpp
  api/routes.cpp
  api/seal_task.cpp
  api/service.cpp
  api/upgrade_task.cpp
  api/upload.cpp
  api/url.cpp
  handlers/collections.cpp
  handlers/desk.cpp
  handlers/puzzles.cpp
  handlers/reading.cpp
  handlers/seals.cpp
  handlers/site.cpp
  handlers/submitter.cpp
  handlers/survey.cpp
  handlers/tools.cpp
  monitoring/metrics.cpp
  monitoring/request_log.cpp)
kopi_warnings(kopi_api)
target_include_directories(kopi_api SYSTEM PRIVATE "${PROMETHEUS_INCLUDE_DIR}")
target_link_libraries(
  kopi_api
  PUBLIC kopi_catalog
  PRIVATE kopi_render kopi_web nlohmann_json::nlohmann_json OpenSSL::Crypto spdlog::spdlog
          "${PROMETHEUS_CORE_LIBRARY}")
kopi_embed(kopi_api openapi BASE "${PROJECT_SOURCE_DIR}/schema"
           FILES "${PROJECT_SOURCE_DIR}/schema/openapi.json")

# An include root like kopi_layer's, but without transport/: nothing outside it can include it.
set(root "${PROJECT_BINARY_DIR}/layers/kopi_api")
file(MAKE_DIRECTORY "${root}/http")
foreach(part api handlers monitoring options.h server.h)
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/${part}" "${root}/http/${part}" SYMBOLIC)
endforeach()
target_include_directories(kopi_api PUBLIC "${root}")

add_subdirectory(transport)
