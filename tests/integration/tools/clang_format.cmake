# With the manual's settings clang-format leaves library.cpp as it is, and without them it does not.

file(READ ${root}/docs/functions.md manual)
if(NOT manual MATCHES "```yaml\n([^`]*)```")
  message(FATAL_ERROR "The manual has no settings for clang-format")
endif()
set(recipe "${CMAKE_MATCH_1}")

set(source ${CMAKE_CURRENT_LIST_DIR}/library.cpp)
file(READ ${source} original)

function(format result settings)
  file(WRITE style.yaml "BasedOnStyle: Google\nColumnLimit: 100\n${settings}")
  execute_process(COMMAND ${HSTDEV_CLANG_FORMAT} --style=file:style.yaml ${source}
                  OUTPUT_VARIABLE ${result} COMMAND_ERROR_IS_FATAL ANY)
  return(PROPAGATE ${result})
endfunction()

format(with_recipe "${recipe}")
if(NOT with_recipe STREQUAL original)
  message(SEND_ERROR "clang-format has changed the file:\n${with_recipe}")
endif()

format(without_recipe "")
if(without_recipe STREQUAL original)
  message(SEND_ERROR "clang-format leaves the file alone without the settings too")
endif()
