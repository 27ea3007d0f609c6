# Finds the Python that imports GNU Radio, which need not be the first on PATH.

if(NOT ENABLE_PYTHON)
  return()
endif()

function(imports_gnuradio result candidate)
  execute_process(COMMAND ${candidate} -c "import gnuradio.gr" RESULT_VARIABLE status
                  OUTPUT_QUIET ERROR_QUIET)
  if(NOT status EQUAL 0)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
if(NOT PYTHON_EXECUTABLE)
  string(REPLACE ":" ";" folders "$ENV{PATH}:/usr/bin")
  foreach(folder IN LISTS folders)
    set(found TRUE)
    imports_gnuradio(found ${folder}/python3)
    if(found)
      set(PYTHON_EXECUTABLE ${folder}/python3 CACHE FILEPATH "The Python that imports GNU Radio")
      break()
    endif()
  endforeach()
endif()
if(NOT PYTHON_EXECUTABLE)
  message(FATAL_ERROR "No python3 on PATH imports GNU Radio. Install GNU Radio 3.10, or give "
                      "-DPYTHON_EXECUTABLE=..., or -DENABLE_PYTHON=OFF.")
endif()
