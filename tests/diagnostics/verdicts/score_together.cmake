# Demands all 18 verdicts of each of `forms` from `command`, which is under the audit, and writes
# them to column.txt.
#
# The audit reports all faults at once, so many calls share a build. Those that no error names are
# built again without the others, since one of nvcc's own errors ends a build early.

include(${CMAKE_CURRENT_LIST_DIR}/together.cmake)

foreach(form IN LISTS forms)
  list_calls(${form})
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
    set(refusal "error: (device code (calls|uses) host|host code calls device|calling a __|call to)")
    if(NOT diagnostics MATCHES "${refusal}[^\n]*[^_a-z]${name}::")
      list(APPEND unnamed ${name})
    endif()
  endforeach()
  if(status EQUAL 0 OR unnamed STREQUAL illegal)
    message(FATAL_ERROR "These must not build: ${unnamed}\n${output}")
  endif()
  set(illegal ${unnamed})
endwhile()

set(cells "")
foreach(call IN LISTS calls)
  if(${call}_legal)
    list(APPEND cells silent)
  else()
    list(APPEND cells error)
  endif()
endforeach()
list(LENGTH cells right)
file(WRITE column.txt "${cells};${right}")
