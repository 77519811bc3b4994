# All that `cmake --install` needs built. Each library adds itself.
add_custom_target(isotick_installed)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/isotick)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(isotick-config-version.cmake COMPATIBILITY SameMinorVersion)

install(EXPORT isotick NAMESPACE isotick:: FILE isotick-targets.cmake DESTINATION ${config_folder})
install(FILES cmake/isotick-config.cmake ${PROJECT_BINARY_DIR}/isotick-config-version.cmake
        DESTINATION ${config_folder})
install(DIRECTORY schema/ DESTINATION ${CMAKE_INSTALL_DATADIR}/isotick FILES_MATCHING PATTERN *.fbs)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR}/docs)
install(FILES README.md LICENSE TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The isotick authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "libfmt-dev, libhwy-dev, libssl-dev, libtomlplusplus-dev, libxxhash-dev, libzstd-dev, pkg-config")
include(CPack)
