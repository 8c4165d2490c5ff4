find_package(CLI11 REQUIRED)

kopi_layer(
  kopi_cli
  archive_commands.cpp
  check_command.cpp
  command_line.cpp
  console.cpp
  database_commands.cpp
  file_commands.cpp
  grid_commands.cpp
  output_queue.cpp
  seal_commands.cpp
  serve_command.cpp
  survey_commands.cpp)
target_link_libraries(kopi_cli PRIVATE kopi_catalog kopi_http kopi_render CLI11::CLI11)
