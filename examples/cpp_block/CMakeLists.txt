cmake_minimum_required(VERSION 3.22)
project(clipper LANGUAGES CXX C)

find_package(gnuradio-gpudsp REQUIRED)
find_package(Gnuradio REQUIRED COMPONENTS blocks)

# Compiled by nvcc, the op serves the GPU and the CPU; else the CPU alone.
if(GPUDSP_WITH_CUDA)
  enable_language(CUDA)
  # A distribution's nvcc may use an older g++, whose libstdc++ must stay out of the link.
  list(FILTER CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES EXCLUDE REGEX "/lib/gcc/")
  set_source_files_properties(clipper.cc PROPERTIES LANGUAGE CUDA)
  set(CMAKE_CUDA_STANDARD 17)
endif()

add_executable(clipper clipper.cc main.cc)
target_link_libraries(clipper PRIVATE gnuradio::gnuradio-gpudsp gnuradio::gnuradio-blocks)
