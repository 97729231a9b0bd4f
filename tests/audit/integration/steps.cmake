# What the scripts beside this one do with a project.

# Sets `configure_output`, with one space for each run of white space.
function(configure source)
  execute_process(COMMAND ${CMAKE_COMMAND} -S ${source} -B "my build" ${options} -Werror=dev ${ARGN}
                  OUTPUT_VARIABLE output ERROR_VARIABLE output ECHO_OUTPUT_VARIABLE ECHO_ERROR_VARIABLE
                  COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX REPLACE "[ \n]+" " " output "${output}")
  set(configure_output "${output}" PARENT_SCOPE)
endfunction()

# build(<target> [FAILS] <regex>...)
# Without a regex, nothing may be said beyond the progress of the build.
function(build target)
  cmake_parse_arguments(PARSE_ARGV 1 build FAILS "" "")
  set(expect_COMMAND ${CMAKE_COMMAND} --build "my build" --target ${target})
  if(build_FAILS)
    set(expect_ERRORS ${build_UNPARSED_ARGUMENTS})
  else()
    set(expect_WARNINGS ${build_UNPARSED_ARGUMENTS})
  endif()
  set(expect_IGNORED "\\[[ 0-9]+[%/]|-- |Built target |ninja: no work|g?make[^ ]*: (Entering|Leaving) ")
  include(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../support/expect_build.cmake)
endfunction()

function(clean)
  execute_process(COMMAND ${CMAKE_COMMAND} --build "my build" --target clean COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(edit file from to)
  file(READ ${file} text)
  string(REPLACE "${from}" "${to}" edited "${text}")
  if(edited STREQUAL text)
    message(FATAL_ERROR "${file} does not hold ${from}")
  endif()
  file(WRITE ${file} "${edited}")
endfunction()

file(REMOVE_RECURSE "my build" "my project")
