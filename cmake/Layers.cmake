# Warnings for the project's own source.
function(kopi_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow
                         -Wno-missing-field-initializers $<$<BOOL:${KOPI_WERROR}>:-Werror>)
  # GCC 12 reports an impossible overlap inside "text" + std::string.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict)
    # With a whole library in view, it also takes an empty std::optional for an uninitialised one.
    if(CMAKE_UNITY_BUILD)
      target_compile_options(${target} PRIVATE -Wno-maybe-uninitialized)
    endif()
  endif()
endfunction()

# Makes the current directory a static library whose headers are included as "<directory>/x.h".
# Each layer has an include root of its own, so including a layer that is not linked fails to
# compile: this is what keeps dependencies running one way.
function(kopi_layer target)
  get_filename_component(directory "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
  set(root "${PROJECT_BINARY_DIR}/layers/${target}")
  file(MAKE_DIRECTORY "${root}")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${root}/${directory}" SYMBOLIC)
  add_library(${target} STATIC ${ARGN})
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${root}>")
  kopi_warnings(${target})
endfunction()
