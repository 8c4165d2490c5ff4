# What `cmake --install` and the Debian package hold.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS kopi kopi_pages)
# A slim image keeps only the file named `copyright` of a package's documents.
install(FILES README.md CHANGELOG.md packaging/copyright TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(FILES schema/openapi.json packaging/kopi.env DESTINATION "${CMAKE_INSTALL_DATADIR}/kopi")
# systemd reads lib/, also where libraries go to lib64/.
install(FILES packaging/kopi.service DESTINATION lib/systemd/system)
install(FILES packaging/kopi.sysusers DESTINATION lib/sysusers.d RENAME kopi.conf)

set(package_directory "${CMAKE_INSTALL_LIBDIR}/cmake/kopi")
install(TARGETS kopi_library EXPORT kopi INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY core/public/kopi TYPE INCLUDE)
install(EXPORT kopi NAMESPACE kopi:: FILE kopiTargets.cmake DESTINATION "${package_directory}")
write_basic_package_version_file(kopiConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES packaging/kopiConfig.cmake "${PROJECT_BINARY_DIR}/kopiConfigVersion.cmake"
        DESTINATION "${package_directory}")
