# The script behind add_consumer. It builds and runs the consumer, and then checks that its REFUSED
# targets fail or, if it has none, which flags its files were given.

file(REMOVE_RECURSE build)
execute_process(COMMAND ${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR}/${project} -B build
                        ${consumer_OPTIONS} -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
                        -DCMAKE_DISABLE_FIND_PACKAGE_Catch2=ON -Werror=dev
                COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${CMAKE_COMMAND} --build build COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND build/consumer COMMAND_ERROR_IS_FATAL ANY)

if(consumer_REFUSED)
  set(expect_ERRORS ${consumer_WITH})
  foreach(target IN LISTS consumer_REFUSED)
    set(expect_COMMAND ${CMAKE_COMMAND} --build build --target ${target})
    include(${CMAKE_CURRENT_LIST_DIR}/../../support/expect_build.cmake)
  endforeach()
  return()
endif()

file(STRINGS build/compile_commands.json commands REGEX "\"command\"")
# What CMake itself gives nvcc and clang, and then all that hstdev may add.
set(from_cmake "c|o|x|ccbin=.*|forward-unknown.*|-generate-code=.*|-options-file|-cuda-.*")
set(from_hstdev "I.*|std=(c|gnu)\\+\\+${consumer_STANDARD}")
foreach(command IN LISTS commands)
  string(REGEX MATCHALL " -[^ ]+" flags "${command}")
  list(FILTER flags EXCLUDE REGEX "^ -(${from_cmake}|${from_hstdev})$")
  # C++17 is the compilers' default, so it needs no flag.
  if(flags OR (consumer_STANDARD EQUAL 20 AND NOT command MATCHES "\\+\\+20"))
    message(FATAL_ERROR "Expected C++${consumer_STANDARD} and no other flag: ${command}")
  endif()
endforeach()
