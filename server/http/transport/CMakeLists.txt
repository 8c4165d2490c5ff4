include("${PROJECT_SOURCE_DIR}/cmake/Httplib.cmake")

add_library(
  kopi_http STATIC
  client_set.cpp connection.cpp exchange.cpp incoming_request.cpp process.cpp reply_spool.cpp
  server.cpp socket.cpp worker_pool.cpp)
kopi_warnings(kopi_http)
target_link_libraries(kopi_http PUBLIC kopi_api PRIVATE kopi_httplib)
