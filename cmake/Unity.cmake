# Compiles the files of `target` that match the patterns as one. Most of the time for a short file
# goes to the templates of GNU Radio and pybind11, which are then instantiated once.
function(compile_together target group)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()
