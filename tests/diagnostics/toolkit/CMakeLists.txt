# What hdc says of the toolkit's types, against what their operations truly call. See row.hpp.

set(command ${cuda_command} -arch=sm_80)
foreach(library libcudacxx thrust cub_and_runtime)
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/${library}.cu)
  add_build_test(toolkit/${library}/sides EXHAUSTIVE COMMAND ${command} -DNO_OPERATIONS -ptx ${source})
  add_script_test(toolkit/${library}/operations check.cmake audit_program command source EXHAUSTIVE)
endforeach()
