# What other projects and package managers need: find_package, uninstall, and a .deb.

include(CMakePackageConfigHelpers)
set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/gnuradio-gpudsp)
install(EXPORT gnuradio-gpudsp NAMESPACE gnuradio:: FILE gnuradio-gpudspTargets.cmake
        DESTINATION ${config_dir})
configure_file(cmake/gnuradio-gpudspConfig.cmake.in gnuradio-gpudspConfig.cmake @ONLY)
write_basic_package_version_file(gnuradio-gpudspConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/gnuradio-gpudspConfig.cmake
              ${PROJECT_BINARY_DIR}/gnuradio-gpudspConfigVersion.cmake DESTINATION ${config_dir})

if(NOT TARGET uninstall)
  add_custom_target(uninstall COMMAND ${CMAKE_COMMAND}
    -DMANIFEST=${PROJECT_BINARY_DIR}/install_manifest.txt -P ${PROJECT_SOURCE_DIR}/cmake/Uninstall.cmake)
endif()
