kopi_test(library_test SOURCES library_test.cpp LIBRARIES kopi::kopi)
kopi_test(released_header_test SOURCES released_header_test.cpp LIBRARIES kopi::kopi ${CMAKE_DL_LIBS})

# A sanitized library loads only into a sanitized program.
if(NOT KOPI_SANITIZE)
  add_test(NAME Install.GivesTheProgramAndALibraryThatTheDocumentedExampleBuildsWith
           COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh" "${PROJECT_BINARY_DIR}")
  set_tests_properties(Install.GivesTheProgramAndALibraryThatTheDocumentedExampleBuildsWith
                       PROPERTIES TIMEOUT 300 LABELS install_test
                       ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CMAKE_GENERATOR=${CMAKE_GENERATOR}")
endif()
