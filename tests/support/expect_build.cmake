# The script behind add_build_test.

set(ENV{LC_ALL} C)
execute_process(COMMAND ${expect_COMMAND} RESULT_VARIABLE status
                OUTPUT_VARIABLE output ERROR_VARIABLE output)
message("${output}")

if(expect_ERRORS AND status EQUAL 0)
  message(FATAL_ERROR "This must not build, but did")
elseif(NOT expect_ERRORS AND NOT status EQUAL 0)
  message(FATAL_ERROR "This must build, but did not")
elseif(NOT expect_ERRORS AND NOT expect_WARNINGS AND NOT output STREQUAL "")
  message(FATAL_ERROR "This must build silently")
endif()

if(expect_FIRST_LINES AND NOT output STREQUAL "")
  string(REPEAT "[^\n]*\n?" ${expect_FIRST_LINES} first_lines)
  string(REGEX MATCH "^${first_lines}" output "${output}")
endif()

foreach(pattern IN LISTS expect_ERRORS expect_WARNINGS)
  # A pattern stays on one line, so that it cannot be pieced together from two messages.
  string(REPLACE ".*" "[^\n]*" on_one_line "${pattern}")
  if(NOT output MATCHES "${on_one_line}")
    message(SEND_ERROR "The compiler did not say: ${pattern}")
  endif()
endforeach()
