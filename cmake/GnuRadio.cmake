# Finds GNU Radio, and sets PYTHON_EXECUTABLE to a Python that imports it.

set(chosen_python "$CACHE{PYTHON_EXECUTABLE}")
find_package(Gnuradio 3.10 REQUIRED COMPONENTS blocks fft filter analog digital fec)
if(NOT ENABLE_PYTHON)
  return()
endif()

# GNU Radio's package sets the variable to its own Python, whatever the user chose.
if(chosen_python)
  set(PYTHON_EXECUTABLE "${chosen_python}")
endif()
execute_process(COMMAND ${PYTHON_EXECUTABLE} -c "import gnuradio.gr" RESULT_VARIABLE failed
                OUTPUT_QUIET ERROR_QUIET)
if(failed)
  message(FATAL_ERROR "${PYTHON_EXECUTABLE} cannot import GNU Radio. Give a Python that can with "
                      "-DPYTHON_EXECUTABLE=..., or build with -DENABLE_PYTHON=OFF.")
endif()
