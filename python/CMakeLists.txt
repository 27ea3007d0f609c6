find_package(pybind11 REQUIRED)

execute_process(
  COMMAND ${PYTHON_EXECUTABLE} ${PROJECT_SOURCE_DIR}/cmake/python_facts.py ${CMAKE_INSTALL_PREFIX}
  OUTPUT_VARIABLE facts OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
list(GET facts 0 site_dir)
list(GET facts 1 gnuradio_abi)
if(NOT DEFINED CACHE{GR_PYTHON_DIR})
  set(GR_PYTHON_DIR ${site_dir})
endif()
set(package_dir ${GR_PYTHON_DIR}/gnuradio/gpudsp)

function(add_extension name)
  pybind11_add_module(${name} NO_EXTRAS ${ARGN})
  target_link_libraries(${name} PRIVATE gnuradio-gpudsp gpudsp-settings)
  target_include_directories(${name} PRIVATE .)
  target_compile_definitions(${name} PRIVATE GPUDSP_VERSION="${PROJECT_VERSION}")
  target_compile_options(${name} PRIVATE -Wno-array-bounds) # GCC 14 misreads pybind11 3
  if(gnuradio_abi MATCHES "_v[0-9]+__$") # conda-forge leaves the compiler out of the name
    target_compile_definitions(${name} PRIVATE PYBIND11_COMPILER_TYPE="" PYBIND11_BUILD_ABI="")
  endif()
  add_custom_command(TARGET ${name} POST_BUILD VERBATIM COMMAND ${CMAKE_COMMAND}
    -DMODULE=$<TARGET_FILE:${name}> -DEXPECTED=${gnuradio_abi} -P ${PROJECT_SOURCE_DIR}/cmake/CheckAbi.cmake)
endfunction()

file(GLOB bindings CONFIGURE_DEPENDS bindings/*.cc ${GPUDSP_GLUE}/bindings/*.cc)
add_extension(_native ${bindings})
target_link_libraries(_native PRIVATE gnuradio::gnuradio-fec)
target_compile_options(_native PRIVATE -O1) # no samples pass through it, and it builds twice as fast
target_precompile_headers(_native PRIVATE <bindings/common.h>)
compile_together(_native glue ${GPUDSP_GLUE}/bindings/*.cc)
compile_together(_native written bindings/*.cc)
add_extension(_peers peers/peers.cc peers/udp_peers.cc)
compile_together(_peers written peers/peers.cc peers/udp_peers.cc)
if(ENABLE_VKFFT)
  find_path(VKFFT_INCLUDE_DIR vkFFT.h PATH_SUFFIXES vkFFT REQUIRED)
  pybind11_add_module(_vkfft NO_EXTRAS peers/vkfft_peer.cc)
  target_include_directories(_vkfft SYSTEM PRIVATE ${VKFFT_INCLUDE_DIR})
  target_compile_options(_vkfft PRIVATE -O0) # it only writes kernels, and is 30,000 lines
  target_link_libraries(_vkfft PRIVATE CUDA::cudart CUDA::cuda_driver CUDA::nvrtc)
  install(TARGETS _vkfft DESTINATION ${package_dir})
endif()

# Relative paths, so that an install works wherever it is put.
cmake_path(ABSOLUTE_PATH GR_PYTHON_DIR BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX} OUTPUT_VARIABLE full_site)
file(RELATIVE_PATH package_to_lib ${full_site}/gnuradio/gpudsp ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH bin_to_site ${CMAKE_INSTALL_FULL_BINDIR} ${full_site})
set_target_properties(_native _peers PROPERTIES INSTALL_RPATH $ORIGIN/${package_to_lib})
configure_file(${PROJECT_SOURCE_DIR}/apps/gpudsp.in bin/gpudsp @ONLY)
file(WRITE ${PROJECT_BINARY_DIR}/python-paths "${PYTHON_EXECUTABLE}\n${GR_PYTHON_DIR}\n")

install(TARGETS _native _peers DESTINATION ${package_dir})
install(DIRECTORY gpudsp/ DESTINATION ${package_dir} PATTERN __pycache__ EXCLUDE)
install(FILES ${GPUDSP_GLUE}/companion/signatures.json DESTINATION ${package_dir}/_companion)
# Where Python cannot write its caches, it would compile the package at each start. A package's
# own scripts do this step.
install(CODE "
  set(folder [[${package_dir}]])
  cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY \${CMAKE_INSTALL_PREFIX})
  if(NOT DEFINED ENV{DESTDIR})
    execute_process(COMMAND [[${PYTHON_EXECUTABLE}]] -m compileall -q \${folder})
  endif()")
install(PROGRAMS ${CMAKE_CURRENT_BINARY_DIR}/bin/gpudsp TYPE BIN)
