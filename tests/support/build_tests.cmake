# Tests of what the compiler says. They call it directly: that adds no flag that a user would not
# give, and lets CTest run them side by side.

set(support_dir ${CMAKE_CURRENT_LIST_DIR})
set(include_flags -I${PROJECT_SOURCE_DIR}/include -I${PROJECT_SOURCE_DIR}/tests)

separate_arguments(cxx_flags NATIVE_COMMAND "${CMAKE_CXX_FLAGS}")
set(cxx_command ${CMAKE_CXX_COMPILER} ${cxx_flags} -std=c++20 ${include_flags})

if(HSTDEV_WITH_CUDA)
  separate_arguments(cuda_flags NATIVE_COMMAND "${CMAKE_CUDA_FLAGS}")
  set(cuda_command ${CMAKE_CUDA_COMPILER} ${cuda_flags} -std=c++20 ${include_flags})
  if(CMAKE_CUDA_COMPILER_ID STREQUAL "Clang")
    list(APPEND cuda_command --cuda-path=${CMAKE_CUDA_COMPILER_LIBRARY_ROOT} --cuda-gpu-arch=sm_75
         -isystem ${HSTDEV_CCCL_INCLUDE_DIR})
  else()
    set(with_nvcc ON)
    if(CMAKE_CUDA_HOST_COMPILER)
      list(APPEND cuda_command -ccbin=${CMAKE_CUDA_HOST_COMPILER})
    endif()
    # nvcc 12.8 and 12.9 warn about their own default architecture.
    if(CMAKE_CUDA_COMPILER_VERSION MATCHES "^12\\.[89]")
      list(APPEND cuda_command -Wno-deprecated-gpu-targets)
    endif()
    # The manual asks for this where Thrust is included before hstdev.
    if(CMAKE_CUDA_COMPILER_VERSION MATCHES "^12\\.9")
      list(APPEND cuda_command -D_CCCL_HAS_NO_ATTRIBUTE_NO_UNIQUE_ADDRESS)
    endif()
    # Nothing is linked for AArch64, so the toolkit's headers for this machine will do.
    find_program(HSTDEV_AARCH64_CXX aarch64-linux-gnu-g++)
    set(aarch64_cuda_command ${cuda_command} -ccbin=${HSTDEV_AARCH64_CXX} -target-dir=x86_64-linux)
    list(REMOVE_ITEM aarch64_cuda_command -ccbin=${CMAKE_CUDA_HOST_COMPILER})
  endif()
endif()

# Each function below takes the keyword EXHAUSTIVE. Such a test exists only under
# HSTDEV_EXHAUSTIVE_TESTS, and has the label `exhaustive`.

# Sets `result` to that keyword if the condition in ARGN holds, and to nothing otherwise.
macro(exhaustive_if result)
  set(${result} "")
  if(${ARGN})
    set(${result} EXHAUSTIVE)
  endif()
endmacro()

# add_command_test(<name> [EXHAUSTIVE] COMMAND <command>... [PROPERTIES <name> <value>...])
# Another test can require it by its name, as a fixture.
function(add_command_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test EXHAUSTIVE "" "COMMAND;PROPERTIES")
  if(test_EXHAUSTIVE AND NOT HSTDEV_EXHAUSTIVE_TESTS)
    return()
  endif()
  add_test(NAME ${name} COMMAND ${test_COMMAND})
  # A test with a working directory of its own does not inherit its folder's label.
  set_tests_properties(${name} PROPERTIES FIXTURES_SETUP ${name} LABELS ${CMAKE_DIRECTORY_LABELS}
                                          ${test_PROPERTIES})
  if(test_EXHAUSTIVE)
    set_property(TEST ${name} APPEND PROPERTY LABELS exhaustive)
    label_if_for_a_release(${name})
  endif()
endfunction()

# add_script_test(<name> <script> <variable>... [EXHAUSTIVE] [PROPERTIES <name> <value>...])
# Runs a CMake script in a folder of its own, with the current values of the variables. A file
# carries them, so regexes and lists need no escaping.
function(add_script_test name script)
  cmake_parse_arguments(PARSE_ARGV 2 script EXHAUSTIVE "" PROPERTIES)
  string(MAKE_C_IDENTIFIER ${name} folder)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${folder})
  cmake_path(ABSOLUTE_PATH script)
  set(text "cmake_minimum_required(VERSION 3.25)\n")
  foreach(variable IN LISTS script_UNPARSED_ARGUMENTS)
    string(APPEND text "set(${variable} [==[${${variable}}]==])\n")
  endforeach()
  file(WRITE ${folder}/test.cmake "${text}include([==[${script}]==])\n")
  exhaustive_if(tier script_EXHAUSTIVE)
  add_command_test(${name} ${tier} COMMAND ${CMAKE_COMMAND} -P test.cmake
                   PROPERTIES WORKING_DIRECTORY ${folder} ${script_PROPERTIES})
endfunction()

# add_build_test(<name> [EXHAUSTIVE] COMMAND <compiler and arguments>...
#                [ERRORS <regex>... TWIN <test>] [WARNINGS <regex>...] [FIRST_LINES <count>])
# With ERRORS the build must fail and match them all, and the test TWIN must have built. With
# WARNINGS it must succeed and match them all. With neither it must succeed and print nothing.
function(add_build_test name)
  cmake_parse_arguments(PARSE_ARGV 1 expect EXHAUSTIVE "TWIN;FIRST_LINES" "COMMAND;ERRORS;WARNINGS")
  if(expect_ERRORS AND NOT expect_TWIN)
    message(FATAL_ERROR "${name} must not compile, so it needs a TWIN that does")
  elseif(expect_TWIN)
    set(after_twin PROPERTIES FIXTURES_REQUIRED ${expect_TWIN})
  endif()
  exhaustive_if(tier expect_EXHAUSTIVE)
  add_script_test(${name} ${support_dir}/expect_build.cmake expect_COMMAND expect_ERRORS
                  expect_WARNINGS expect_FIRST_LINES ${tier} ${after_twin})
endfunction()

# A test that this machine cannot run is listed as skipped, not left out. .ci/skips.py has the
# reasons that CI accepts.
function(add_skipped_test name reason)
  add_command_test(${name} ${ARGN} COMMAND ${CMAKE_COMMAND} -E echo "skipped: ${reason}"
                   PROPERTIES SKIP_REGULAR_EXPRESSION "skipped: ")
endfunction()
