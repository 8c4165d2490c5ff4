include("${CMAKE_CURRENT_LIST_DIR}/kopiTargets.cmake")
