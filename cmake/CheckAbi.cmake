# With another pybind11 ABI than GNU Radio's, the import would fail with "unknown base type".

file(STRINGS ${MODULE} lines REGEX "__pybind11_internals_v")
string(REGEX MATCH "__pybind11_internals_v[A-Za-z0-9_]+" found "${lines}")
if(NOT found STREQUAL EXPECTED)
  file(REMOVE ${MODULE})
  message(FATAL_ERROR
    "GNU Radio was built with ${EXPECTED}, and this build has ${found}. Use the pybind11 and the "
    "compiler that built GNU Radio: on Debian, pybind11-dev and g++; in conda, pybind11-abi at "
    "the version after the 'v'. Choose them with -Dpybind11_DIR and -DCMAKE_CXX_COMPILER, in a "
    "fresh build folder.")
endif()
