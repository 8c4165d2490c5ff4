# The Debian package, which scripts/package builds.
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The kopi project")
set(CPACK_PACKAGE_DESCRIPTION
    "Stores Sudoku puzzles and finds their disguised and edited copies. Holds the\nkopi program, its systemd service, and libkopi with its CMake package.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION utils)

# The libraries are read off the binaries. Either systemd package creates the service's user.
# The fonts stand in for the standard ones that a PDF need not hold.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "systemd-standalone-sysusers | systemd, graphicsmagick, poppler-utils, poppler-data, fonts-urw-base35")
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")

file(GLOB CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA "${PROJECT_SOURCE_DIR}/packaging/debian/*")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
