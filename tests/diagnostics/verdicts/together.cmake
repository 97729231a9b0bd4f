# Builds several of the 18 calls as one file, with `command`. Each has a namespace with types of its
# own, so that the compiler checks it afresh and an error names it.

include(${CMAKE_CURRENT_LIST_DIR}/calls.cmake)
set(ENV{LC_ALL} C)

# Appends the calls in one `form` to `legal` and `illegal`, each as <form>_<call>.
macro(list_calls form)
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
endmacro()

# Sets `status` and `output`.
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
