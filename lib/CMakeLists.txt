# Each layer links only those before it, and the first two no GNU Radio.

add_library(gpudsp-settings INTERFACE)
target_include_directories(gpudsp-settings INTERFACE ${PROJECT_SOURCE_DIR}/include .)
set(warnings -Wall -Wextra -Wno-psabi -Wno-missing-field-initializers -Wno-unknown-pragmas)
list(JOIN warnings , warnings_for_nvcc)
target_compile_options(gpudsp-settings INTERFACE
  $<$<COMPILE_LANGUAGE:CXX>:${warnings} -ffp-contract=fast>
  $<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=${warnings_for_nvcc} --expt-relaxed-constexpr>)

add_library(gpudsp-device OBJECT device/cpu.cc device/device.cc device/fake.cc device/host_memory.cc)
target_link_libraries(gpudsp-device PUBLIC gpudsp-settings Threads::Threads)

# These hold functors that run on either device, so nvcc compiles them when it is there.
set(portable_ops canceller channelizer convert correlator elementwise fft fft_engine fibre
    field_solver filter spectrometer split_step squared_error stepper synthesizer)
set(host_ops fftw_plan filter_cpu filter_design grid_factor lattice lattice_cpu op polyphase_cpu
    read_ahead recording_source sample_file streams transpose twiddle)
set(kernels fft_kernels filter lattice least_squares polyphase spectrometer stepper_frequency
    stepper_space transpose twiddle)
list(TRANSFORM portable_ops REPLACE ".+" "ops/\\0.cc")
list(TRANSFORM host_ops REPLACE ".+" "ops/\\0.cc")
list(TRANSFORM kernels REPLACE ".+" "ops/\\0.cu")
add_library(gpudsp-ops OBJECT ${portable_ops} ${host_ops})
target_link_libraries(gpudsp-ops PUBLIC gpudsp-device PRIVATE PkgConfig::FFTW)

if(GPUDSP_WITH_CUDA)
  list(JOIN CMAKE_CUDA_ARCHITECTURES " " architectures)
  target_compile_definitions(gpudsp-settings INTERFACE GPUDSP_WITH_CUDA)
  target_sources(gpudsp-device PRIVATE device/cuda.cc device/cuda_ring.cc)
  target_compile_definitions(gpudsp-device PRIVATE GPUDSP_CUDA_ARCHITECTURES="${architectures}")
  target_link_libraries(gpudsp-device PUBLIC CUDA::cudart ${CMAKE_DL_LIBS})
  set_source_files_properties(${portable_ops} PROPERTIES LANGUAGE CUDA)
  target_sources(gpudsp-ops PRIVATE ${kernels} ops/cufft_plan.cc)
  target_link_libraries(gpudsp-ops PRIVATE CUDA::cufft CUDA::cublas)
else()
  target_sources(gpudsp-device PRIVATE device/no_cuda.cc)
endif()

add_library(gnuradio-gpudsp SHARED
  io/metadata_file.cc io/output_file.cc io/sigmf_writer.cc
  runtime/block.cc runtime/buffer_planner.cc runtime/buffer_size.cc runtime/failures.cc
  runtime/gnuradio_internals.cc runtime/input.cc runtime/queue_limit.cc runtime/ring.cc
  runtime/ring_memory.cc runtime/ring_storage.cc runtime/run_plan.cc runtime/stall_watch.cc
  runtime/stock_writer.cc runtime/stream_demands.cc runtime/topology.cc runtime/upload.cc
  blocks/adaptive.cc blocks/annotation_tag.cc blocks/arithmetic.cc blocks/capture_log.cc
  blocks/filter.cc blocks/propagation.cc blocks/recording_sink.cc blocks/recording_source.cc
  blocks/spectral.cc blocks/streams.cc blocks/tag_routes.cc blocks/transforms.cc)
target_include_directories(gnuradio-gpudsp PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(gnuradio-gpudsp PUBLIC cxx_std_17)
target_link_libraries(gnuradio-gpudsp
  PUBLIC gnuradio::gnuradio-runtime
  PRIVATE gpudsp-ops gpudsp-device gnuradio::gnuradio-fft gnuradio::gnuradio-filter nlohmann_json::nlohmann_json)
target_link_options(gnuradio-gpudsp PRIVATE -Wl,--no-undefined)
set_target_properties(gnuradio-gpudsp PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  LINKER_LANGUAGE CXX INSTALL_RPATH $ORIGIN INSTALL_RPATH_USE_LINK_PATH ON)
# GNU Radio's headers take longer to compile than our blocks do.
target_precompile_headers(gnuradio-gpudsp PRIVATE <gnuradio/block.h>)

install(TARGETS gnuradio-gpudsp EXPORT gnuradio-gpudsp)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ TYPE INCLUDE)
