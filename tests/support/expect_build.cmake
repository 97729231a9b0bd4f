# The script behind add_build_test. Lines that start as `expect_IGNORED` do not count.

set(ENV{LC_ALL} C)
execute_process(COMMAND ${expect_COMMAND} RESULT_VARIABLE status
                OUTPUT_VARIABLE output ERROR_VARIABLE output)
message("${output}")
if(expect_IGNORED)
  string(REGEX REPLACE "\n(${expect_IGNORED})[^\n]*" "" output "\n${output}")
  string(REGEX REPLACE "^\n" "" output "${output}")
endif()

if(expect_ERRORS AND status EQUAL 0)
  message(FATAL_ERROR "This must not build, but did")
elseif(NOT expect_ERRORS AND NOT status EQUAL 0)
  message(FATAL_ERROR "This must build, but did not")
elseif(NOT expect_ERRORS AND NOT expect_WARNINGS AND NOT output STREQUAL "")
  message(FATAL_ERROR "This must build silently")
endif()

# A pattern stays on one line, so that it cannot be pieced together from two messages.
string(REPLACE ".*" "[^\n]*" patterns "${expect_ERRORS};${expect_WARNINGS}")
list(REMOVE_ITEM patterns "")

# A finding of the audit ends in the name of its check. Each must be one that a pattern expects.
set(rest "${output}")
while(rest MATCHES "([^\n]*(error|warning): [^\n]* \\[[a-z][a-z-]*\\])\n(.*)")
  set(finding "${CMAKE_MATCH_1}")
  set(rest "${CMAKE_MATCH_3}")
  set(is_expected OFF)
  foreach(pattern IN LISTS patterns)
    # A pattern may go on to the notes.
    if("${finding}\n${rest}" MATCHES "^[^\n]*(${pattern})")
      set(is_expected ON)
    endif()
  endforeach()
  if(NOT is_expected)
    message(SEND_ERROR "Nothing expects this finding: ${finding}")
  endif()
endwhile()

if(expect_FIRST_LINES AND NOT output STREQUAL "")
  string(REPEAT "[^\n]*\n?" ${expect_FIRST_LINES} first_lines)
  string(REGEX MATCH "^${first_lines}" output "${output}")
endif()

foreach(pattern IN LISTS patterns)
  if(NOT output MATCHES "${pattern}")
    message(SEND_ERROR "The compiler did not say: ${pattern}")
  endif()
endforeach()
