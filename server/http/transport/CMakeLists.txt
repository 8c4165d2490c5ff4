include("${PROJECT_SOURCE_DIR}/cmake/Httplib.cmake")

add_library(kopi_http STATIC connection.cpp outgoing.cpp responder.cpp server.cpp)
kopi_warnings(kopi_http)
target_link_libraries(kopi_http PUBLIC kopi_api PRIVATE kopi_httplib)
