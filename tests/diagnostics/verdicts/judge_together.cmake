# Demands all 18 verdicts of each of `forms` from `command`, which is under the audit.
#
# The audit reports all faults at once, so many calls share a build. Each has a namespace with types
# of its own, by which an error names it. Those that no error names are built again without the
# others, since one of nvcc's own errors ends a build early.

include(${CMAKE_CURRENT_LIST_DIR}/calls.cmake)
set(ENV{LC_ALL} C)

function(build_together)
  set(text "#include <hstdev/core.hpp>\nint main() {}\n")
  foreach(name IN LISTS ARGN)
    string(APPEND text "namespace ${name} {\n#undef HSTDEV_TESTS_VERDICTS_FORMS_HPP\n"
                       "#include <forms.hpp>\n${${name}_caller}\n}\n")
  endforeach()
  file(WRITE calls.cu "${text}")
  execute_process(COMMAND ${command} -I${CMAKE_CURRENT_FUNCTION_LIST_DIR} calls.cu
                  RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
  return(PROPAGATE status output)
endfunction()

foreach(form IN LISTS forms)
  foreach(call IN LISTS calls)
    set(name ${form}_${call})
    string(REGEX MATCH "^TYPE=(.*);FROM_(.*);WAY=(.*)" parts "${${call}_definitions}")
    set(expression "${form}::${CMAKE_MATCH_3}(${form}::${CMAKE_MATCH_1}{})")
    if(CMAKE_MATCH_2 STREQUAL "kernel")
      set(${name}_caller "__global__ void kernel(int* out) { *out = ${expression}; }")
    else()
      set(${name}_caller "int on_host() { return ${expression}; }")
    endif()
    if(${call}_legal)
      list(APPEND legal ${name})
    else()
      list(APPEND illegal ${name})
    endif()
  endforeach()
endforeach()

build_together(${legal})
if(NOT status EQUAL 0 OR NOT output STREQUAL "")
  message(FATAL_ERROR "The legal calls must build silently:\n${output}")
endif()

while(illegal)
  build_together(${illegal})
  # One line for each diagnostic.
  string(REGEX REPLACE "\n +" " " diagnostics "${output}")
  set(unnamed "")
  foreach(name IN LISTS illegal)
    set(refusal "error: (device code calls host|host code calls device|calling a __|call to)")
    if(NOT diagnostics MATCHES "${refusal}[^\n]*[^_a-z]${name}::")
      list(APPEND unnamed ${name})
    endif()
  endforeach()
  if(status EQUAL 0 OR unnamed STREQUAL illegal)
    message(FATAL_ERROR "These must not build: ${unnamed}\n${output}")
  endif()
  set(illegal ${unnamed})
endwhile()
