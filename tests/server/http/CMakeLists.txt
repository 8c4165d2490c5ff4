# The first python3 on the PATH need not be the one that the system's jsonschema is installed for.
find_program(python_on_path python3)
foreach(python /usr/bin/python3 "${python_on_path}")
  if(NOT KOPI_JSONSCHEMA_PYTHON)
    execute_process(COMMAND "${python}" -c "import jsonschema" RESULT_VARIABLE failed ERROR_QUIET)
    if(NOT failed)
      set(KOPI_JSONSCHEMA_PYTHON "${python}" CACHE FILEPATH "A Python that has jsonschema")
    endif()
  endif()
endforeach()
if(NOT KOPI_JSONSCHEMA_PYTHON)
  message(FATAL_ERROR "The API tests need python3-jsonschema; -DKOPI_TESTS=OFF builds without tests")
endif()

add_library(kopi_api_fixture STATIC api_fixture.cpp)
target_include_directories(kopi_api_fixture PUBLIC .)
target_compile_options(kopi_api_fixture PRIVATE -O0)
target_compile_definitions(kopi_api_fixture PRIVATE KOPI_JSONSCHEMA_PYTHON="${KOPI_JSONSCHEMA_PYTHON}")
target_link_libraries(kopi_api_fixture PUBLIC kopi_test_server kopi_api GTest::gmock
                                              nlohmann_json::nlohmann_json)

kopi_test(books_api_test SOURCES books_test.cpp LIBRARIES kopi_api_fixture)
kopi_test(boards_api_test SOURCES boards_test.cpp LIBRARIES kopi_api_fixture kopi_board_oracles)

kopi_test(
  api_test
  SOURCES archive_test.cpp import_modes_test.cpp
          check_test.cpp collections_test.cpp dates_test.cpp deep_search_test.cpp description_test.cpp
          known_answers_test.cpp
          protocol_test.cpp puzzles_test.cpp requests_test.cpp survey_test.cpp tools_test.cpp
  LIBRARIES kopi_api_fixture kopi_web)
