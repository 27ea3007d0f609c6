# Each layer links only those before it, and the first two no GNU Radio.

add_library(gpudsp-settings INTERFACE)
target_include_directories(gpudsp-settings INTERFACE ${PROJECT_SOURCE_DIR}/include .)
set(warnings -Wall -Wextra -Wno-psabi -Wno-missing-field-initializers -Wno-unknown-pragmas)
# Nothing reads errno or the floating-point flags, and keeping them stops loops from vectorising.
set(vectorising -fno-math-errno -fno-trapping-math)
string(JOIN , for_nvcc ${warnings} ${vectorising})
target_compile_options(gpudsp-settings INTERFACE
  $<$<COMPILE_LANGUAGE:CXX>:${warnings} -ffp-contract=fast ${vectorising}>
  $<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=${for_nvcc} --expt-relaxed-constexpr>)

# A .cu file runs on either device, and is plain C++ where there is no toolkit. Files named
# cuda_*.cc or *_kernels.cu are for the GPU alone.
function(find_sources result)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${ARGN})
  if(NOT GPUDSP_WITH_CUDA)
    list(FILTER found EXCLUDE REGEX "/cuda_[a-z_]*\\.cc$|_kernels\\.cu$")
    set(portable ${found})
    list(FILTER portable INCLUDE REGEX "\\.cu$")
    set_source_files_properties(${portable} PROPERTIES LANGUAGE CXX)
  endif()
  set(${result} ${found} PARENT_SCOPE)
endfunction()

add_library(gpudsp-device OBJECT device/cpu.cc device/device.cc device/host_memory.cc)
target_link_libraries(gpudsp-device PUBLIC gpudsp-settings Threads::Threads)
if(ENABLE_FAKE_DEVICE)
  target_sources(gpudsp-device PRIVATE device/fake.cc)
  target_compile_definitions(gpudsp-settings INTERFACE GPUDSP_WITH_FAKE_DEVICE)
endif()

find_sources(op_sources core/*.cc core/*.cu fusion/*.cu fft/*.cc fft/*.cu io/files/*.cc io/udp/*.cc
             ops/*.cc ops/*.cu solvers/*.cc solvers/*.cu ${GPUDSP_GLUE}/ops/*.cc ${GPUDSP_GLUE}/ops/*.cu)
add_library(gpudsp-ops OBJECT ${op_sources})
target_link_libraries(gpudsp-ops PUBLIC gpudsp-device PRIVATE PkgConfig::FFTW)

if(GPUDSP_WITH_CUDA)
  list(JOIN CMAKE_CUDA_ARCHITECTURES " " architectures)
  target_compile_definitions(gpudsp-settings INTERFACE GPUDSP_WITH_CUDA)
  target_sources(gpudsp-device PRIVATE device/cuda_device.cc device/cuda_ring.cc
    device/cuda_compiled_kernel.cc device/cuda_nvrtc.cc device/kernel_cache.cc)
  embed_kernel_headers(gpudsp-device)
  target_compile_definitions(gpudsp-device PRIVATE GPUDSP_CUDA_ARCHITECTURES="${architectures}")
  target_link_libraries(gpudsp-device PUBLIC CUDA::cudart ${CMAKE_DL_LIBS})
  target_link_libraries(gpudsp-ops PRIVATE CUDA::cufft)
else()
  target_sources(gpudsp-device PRIVATE device/no_cuda.cc)
endif()

find_sources(block_sources io/sigmf/*.cc runtime/*.cc blocks/*.cc ${GPUDSP_GLUE}/blocks/*.cc)
add_library(gnuradio-gpudsp SHARED ${block_sources})
target_include_directories(gnuradio-gpudsp PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(gnuradio-gpudsp PUBLIC cxx_std_17)
target_link_libraries(gnuradio-gpudsp
  PUBLIC gnuradio::gnuradio-runtime
  PRIVATE gpudsp-ops gpudsp-device gnuradio::gnuradio-blocks gnuradio::gnuradio-digital
          gnuradio::gnuradio-fft
          gnuradio::gnuradio-filter Volk::volk nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
target_link_options(gnuradio-gpudsp PRIVATE -Wl,--no-undefined)
set_target_properties(gnuradio-gpudsp PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  LINKER_LANGUAGE CXX INSTALL_RPATH $ORIGIN INSTALL_RPATH_USE_LINK_PATH ON)
# GNU Radio's headers take longer to compile than our blocks do.
target_precompile_headers(gnuradio-gpudsp PRIVATE <gnuradio/block.h>)
compile_together(gnuradio-gpudsp glue ${GPUDSP_GLUE}/blocks/*.cc)
compile_together(gnuradio-gpudsp runtime runtime/*.cc)

install(TARGETS gnuradio-gpudsp EXPORT gnuradio-gpudsp)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ TYPE INCLUDE)
