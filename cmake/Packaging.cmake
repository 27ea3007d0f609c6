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

set(CPACK_PACKAGE_CONTACT "The gr-gpudsp project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "GNU Radio blocks whose samples stay on the GPU")
set(CPACK_PACKAGE_DESCRIPTION "FFTs, filter banks, adaptive filters and split-step propagation.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION comm)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_SOURCE_DIR}/packaging/postinst
    ${PROJECT_SOURCE_DIR}/packaging/prerm)
set(depends gnuradio)
if(ENABLE_PYTHON)
  # The module is built for one minor version of Python.
  math(EXPR next_minor "${PYTHON_VERSION_MINOR} + 1")
  list(APPEND depends "python3 (>= 3.${PYTHON_VERSION_MINOR})" "python3 (<< 3.${next_minor})"
       python3-numpy python3-matplotlib)
endif()
if(GPUDSP_WITH_CUDA AND CUDAToolkit_LIBRARY_DIR MATCHES "^/usr/lib/")
  # The distribution's CUDA. These two are loaded on demand, so dpkg-shlibdeps does not see them.
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
      "libnvrtc${CUDAToolkit_VERSION_MAJOR}, libcublas${CUDAToolkit_VERSION_MAJOR}")
elseif(GPUDSP_WITH_CUDA)
  # NVIDIA's packages have no shlibs files, and its installer makes no packages at all.
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS ${CUDAToolkit_LIBRARY_DIR})
  set(cuda_packages cuda-cudart cuda-nvrtc libcufft libcublas)
  list(TRANSFORM cuda_packages APPEND -${CUDAToolkit_VERSION_MAJOR}-${CUDAToolkit_VERSION_MINOR})
  list(JOIN cuda_packages ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
endif()
list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
include(CPack)
