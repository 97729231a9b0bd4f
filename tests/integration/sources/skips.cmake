# CI's check of skipped tests, on what CTest really writes for one.

function(expect_status reason expected)
  file(WRITE CTestTestfile.cmake
       "add_test(one \"${CMAKE_COMMAND}\" -E echo \"skipped: ${reason}\")\n"
       "set_tests_properties(one PROPERTIES SKIP_REGULAR_EXPRESSION skipped)\n")
  execute_process(COMMAND ${CMAKE_CTEST_COMMAND} --output-junit results.xml OUTPUT_QUIET
                  COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND ${Python3_EXECUTABLE} ${root}/.ci/skips.py results.xml
                  RESULT_VARIABLE status)
  if(NOT status EQUAL expected)
    message(SEND_ERROR "For the reason '${reason}' the status is ${status}, not ${expected}")
  endif()
endfunction()

expect_status("No GPU: there is no driver" 0)
expect_status("it needs nvcc 12.6" 0)
expect_status("it needs Python" 1)
expect_status("ccache is not installed" 1)
