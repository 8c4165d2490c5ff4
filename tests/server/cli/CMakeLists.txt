kopi_test(cli_tests SOURCES archive_commands_test.cpp survey_commands_test.cpp
          database_commands_test.cpp file_commands_test.cpp grid_commands_test.cpp import_model_test.cpp
          verdict_test.cpp LIBRARIES kopi_catalog kopi_test_server nlohmann_json::nlohmann_json)
add_dependencies(cli_tests kopi)
