# A newcomer's first project, pasted together from the README's program and the CMake code that
# "Getting started" gives for the `way`.

function(paste document language words file)
  file(READ ${source}/${document} text)
  if(NOT text MATCHES "```${language}\n([^`]*${words}[^`]*)```")
    message(FATAL_ERROR "${document} has no ${language} block with ${words}")
  endif()
  file(WRITE mine/${file} "${CMAKE_MATCH_1}")
endfunction()

file(REMOVE_RECURSE mine)
paste(README.md cpp "int main" main.cu)
paste(docs/getting-started.md cmake ${way} CMakeLists.txt)

execute_process(COMMAND ${CMAKE_COMMAND} -S mine -B mine/build ${cuda_project_options} -Werror=dev
                        -DCMAKE_PREFIX_PATH=${prefix} -DHSTDEV_URL=${repository}
                COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${CMAKE_COMMAND} --build mine/build COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND mine/build/mine OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
if(NOT output MATCHES "^CPU: 6\n")
  message(FATAL_ERROR "The program printed: ${output}")
endif()
