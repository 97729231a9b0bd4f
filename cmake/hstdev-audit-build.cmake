# The script behind the target hstdev-audit.
cmake_minimum_required(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/hstdev-audit-program.cmake)

file(GLOB_RECURSE sources ${source_folder}/*)
_hstdev_digest_of(digest ${sources})
if(NOT EXISTS ${folder}/${digest} OR NOT EXISTS ${folder}/hstdev-audit)
  if(cache)
    set(ENV{CMAKE_CXX_COMPILER_LAUNCHER} ${cache})
  endif()
  file(REMOVE_RECURSE ${folder})
  execute_process(COMMAND ${CMAKE_COMMAND} --log-level=WARNING -S ${source_folder} -B ${folder}
                          -G ${generator} -DCMAKE_MAKE_PROGRAM=${make_program}
                          -DCMAKE_BUILD_TYPE=Release
                  COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND ${CMAKE_COMMAND} --build ${folder} COMMAND_ERROR_IS_FATAL ANY)
endif()
file(TOUCH ${folder}/${digest} ${folder}/up-to-date)
