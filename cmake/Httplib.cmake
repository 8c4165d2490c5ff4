# Defines kopi_httplib: the newest httplib.h that is to be found, or else a download of a pinned
# one. Versions before the minimum do not bound chunked bodies or headers.
set(httplib_minimum 0.43.2)
set(httplib_commit b8fe69e4e892ec394ca8de27ab2fe219008690b6) # v0.53.1
set(httplib_sha256 bc69d53636a8757cb24a1deb9880bf7e2fdae3a80bbc759e145b8c80913cbfa3)

set(KOPI_HTTPLIB_INCLUDE_DIR "" CACHE PATH "A directory with httplib.h; searched for if empty")
set(KOPI_HTTPLIB_URL
    "https://raw.githubusercontent.com/yhirose/cpp-httplib/${httplib_commit}/httplib.h"
    CACHE STRING "Where to download the pinned httplib.h from")

# Debian's and Ubuntu's packages hold only the declarations, for a library built with compression
# and TLS. Those do not count.
function(kopi_httplib_version directory result)
  set(${result} 0 PARENT_SCOPE)
  if(EXISTS "${directory}/httplib.h")
    file(STRINGS "${directory}/httplib.h" lines
         REGEX "^#define CPPHTTPLIB_VERSION \"|^inline Server::Server")
    if(lines MATCHES "\"([0-9.]+)\".*Server::Server")
      set(${result} ${CMAKE_MATCH_1} PARENT_SCOPE)
    endif()
  endif()
endfunction()

function(kopi_httplib_download directory)
  message(STATUS "No cpp-httplib ${httplib_minimum} or later: downloading ${KOPI_HTTPLIB_URL}")
  set(part "${directory}/httplib.h.part")
  file(DOWNLOAD "${KOPI_HTTPLIB_URL}" "${part}" STATUS status TLS_VERIFY ON INACTIVITY_TIMEOUT 30)
  list(GET status 0 code)
  list(GET status 1 cause)
  if(code EQUAL 0)
    file(SHA256 "${part}" sha256)
    if(sha256 STREQUAL httplib_sha256)
      file(RENAME "${part}" "${directory}/httplib.h")
      return()
    endif()
    set(cause "the file is not the pinned one")
  endif()
  message(FATAL_ERROR "Could not download httplib.h: ${cause}. Put version ${httplib_minimum} or "
                      "later in .deps/include, or give its directory as KOPI_HTTPLIB_INCLUDE_DIR.")
endfunction()

function(kopi_httplib_locate result)
  set(downloads "${PROJECT_BINARY_DIR}/httplib")
  find_path(installed httplib.h NO_CACHE)
  set(candidates "${downloads}" "${installed}" "${PROJECT_SOURCE_DIR}/.deps/include")
  if(KOPI_HTTPLIB_INCLUDE_DIR)
    set(candidates "${KOPI_HTTPLIB_INCLUDE_DIR}")
  endif()
  set(found "")
  set(newest ${httplib_minimum})
  foreach(directory IN LISTS candidates)
    kopi_httplib_version("${directory}" version)
    if(version VERSION_GREATER_EQUAL newest)
      set(newest ${version})
      set(found "${directory}")
    endif()
  endforeach()
  if(found)
    set(${result} "${found}" PARENT_SCOPE)
    return()
  endif()
  kopi_httplib_download("${downloads}")
  set(${result} "${downloads}" PARENT_SCOPE)
endfunction()

kopi_httplib_locate(httplib_directory)
message(STATUS "Using ${httplib_directory}/httplib.h")
add_library(kopi_httplib INTERFACE)
target_include_directories(kopi_httplib SYSTEM INTERFACE "${httplib_directory}")
target_compile_definitions(kopi_httplib INTERFACE CPPHTTPLIB_LISTEN_BACKLOG=SOMAXCONN
                           CPPHTTPLIB_OPENSSL_SUPPORT)
target_link_libraries(kopi_httplib INTERFACE OpenSSL::SSL Threads::Threads)
