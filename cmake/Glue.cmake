# Writes the C++ that joins each declared block's op, class and Python binding into GPUDSP_GLUE.

set(GPUDSP_GLUE ${PROJECT_BINARY_DIR}/glue)
find_program(GPUDSP_GENERATOR_PYTHON NAMES ${PYTHON_EXECUTABLE} python3 REQUIRED)
file(GLOB declarations CONFIGURE_DEPENDS lib/ops/*/*.py tools/generator/*.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${declarations})
execute_process(COMMAND ${GPUDSP_GENERATOR_PYTHON} -B -m generator --glue ${GPUDSP_GLUE}
                WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/tools COMMAND_ERROR_IS_FATAL ANY)
