find_package(Boost REQUIRED)

# Linking no GNU Radio here keeps the lower layers free of it.
add_executable(gpudsp-test-ops cpp/main.cc cpp/ops.cc cpp/compiled_kernels.cc)
target_link_libraries(gpudsp-test-ops PRIVATE gpudsp-ops gpudsp-device Boost::headers)
set_target_properties(gpudsp-test-ops PROPERTIES LINKER_LANGUAGE CXX)
add_test(NAME ops COMMAND gpudsp-test-ops)

add_executable(gpudsp-test-flowgraphs cpp/main.cc cpp/flowgraphs.cc cpp/pacing.cc)
target_link_libraries(gpudsp-test-flowgraphs PRIVATE
  gnuradio-gpudsp gpudsp-settings gnuradio::gnuradio-blocks Boost::headers)
add_test(NAME flowgraphs COMMAND gpudsp-test-flowgraphs)

if(ENABLE_PYTHON)
  add_test(NAME python COMMAND ${PROJECT_SOURCE_DIR}/run test)
  set_tests_properties(python PROPERTIES ENVIRONMENT GPUDSP_BUILD=${PROJECT_BINARY_DIR} TIMEOUT 3600)
endif()
