# Sets GPUDSP_WITH_CUDA, and enables the language when it is true.

set(GPUDSP_WITH_CUDA OFF)
if(ENABLE_CUDA)
  if(NOT DEFINED ENV{CUDACXX})
    find_program(CMAKE_CUDA_COMPILER nvcc HINTS ENV CUDA_PATH PATHS /usr/local/cuda /opt/cuda
                 PATH_SUFFIXES bin)
  endif()
  if(CMAKE_CUDA_COMPILER OR DEFINED ENV{CUDACXX})
    set(GPUDSP_WITH_CUDA ON)
  else()
    message(WARNING "No CUDA toolkit found: building for the CPU alone. For the GPU build, "
                    "install CUDA 12.0 or later, put nvcc on PATH, and configure again.")
  endif()
endif()
if(NOT GPUDSP_WITH_CUDA)
  return()
endif()

set(nvcc ${CMAKE_CUDA_COMPILER})
if(NOT nvcc)
  separate_arguments(nvcc UNIX_COMMAND "$ENV{CUDACXX}")
endif()

if(NOT CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  include(${CMAKE_CURRENT_LIST_DIR}/Architectures.cmake)
  execute_process(COMMAND ${nvcc} --list-gpu-code OUTPUT_VARIABLE known COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "[0-9]+" known "${known}")
  if(GPUDSP_CARDS)
    architectures_for_cards(chosen "${known}" "${GPUDSP_CARDS}")
  else()
    architectures_for_all(chosen "${known}" ${CMAKE_SYSTEM_PROCESSOR})
  endif()
  if(NOT chosen)
    set(GPUDSP_WITH_CUDA OFF)
    return()
  endif()
  set(CMAKE_CUDA_ARCHITECTURES ${chosen} CACHE STRING "CUDA architectures")
endif()

# One compiler for both languages is safest, but Debian's and Ubuntu's nvcc refuse the system's g++,
# and bring an older one.
if(NOT CMAKE_CUDA_HOST_COMPILER AND NOT DEFINED ENV{CUDAHOSTCXX})
  execute_process(COMMAND ${nvcc} -ccbin ${CMAKE_CXX_COMPILER} -x cu -E /dev/null
                  RESULT_VARIABLE refused OUTPUT_QUIET ERROR_QUIET)
  if(refused)
    message(STATUS "nvcc refuses ${CMAKE_CXX_COMPILER}, so it keeps its own host compiler")
  else()
    set(CMAKE_CUDA_HOST_COMPILER ${CMAKE_CXX_COMPILER})
  endif()
endif()
set(CMAKE_CUDA_RUNTIME_LIBRARY Shared)
set(CMAKE_CUDA_STANDARD 17)
set(CMAKE_CUDA_VISIBILITY_PRESET hidden)
enable_language(CUDA)
# That older compiler's libstdc++ would be found first, and lacks symbols that ours needs.
list(FILTER CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES EXCLUDE REGEX "/lib/gcc/")
find_package(CUDAToolkit 12.0 REQUIRED)
# For the linter: nvcc may be a wrapper script, so its path does not tell where the headers are.
list(JOIN CUDAToolkit_INCLUDE_DIRS "\n" include_folders)
file(WRITE ${PROJECT_BINARY_DIR}/cuda-includes "${include_folders}\n")
message(STATUS "CUDA ${CUDAToolkit_VERSION}, for architectures ${CMAKE_CUDA_ARCHITECTURES}")
