# hstdev's macros under the tools that read a user's code.

set(root ${PROJECT_SOURCE_DIR})

# add_tool_test(<name> <script> <tool> <variable>...): skipped unless the variable <tool> has a path.
function(add_tool_test name script tool)
  if(${tool})
    add_script_test(tools/${name} ${script} ${tool} ${ARGN})
  else()
    add_skipped_test(tools/${name} "${tool} is not found")
  endif()
endfunction()

find_program(HSTDEV_DOXYGEN doxygen)
add_tool_test(doxygen doxygen.cmake HSTDEV_DOXYGEN root installed_prefix)
set_property(TEST tools/doxygen PROPERTY FIXTURES_REQUIRED package/install)

find_program(HSTDEV_CLANG_FORMAT NAMES clang-format-22 clang-format-19)
add_tool_test(clang_format clang_format.cmake HSTDEV_CLANG_FORMAT root)

add_build_test(tools/library_builds
               COMMAND ${cxx_command} -fsyntax-only ${CMAKE_CURRENT_SOURCE_DIR}/library.cpp)

if(with_nvcc)
  find_program(HSTDEV_CCACHE ccache)
  add_tool_test(ccache ccache.cmake HSTDEV_CCACHE cuda_command)
elseif(HSTDEV_WITH_CUDA)
  add_script_test(tools/clang_preprocessor clang_preprocessor.cmake cuda_command)
endif()
