option(HSTDEV_EXHAUSTIVE_TESTS "Add the verdicts under every kind of build" OFF)

include(${PROJECT_SOURCE_DIR}/cmake/catch2.cmake)
include(support/build_tests.cmake)

# A Catch2 program whose cases become tests named `<prefix>/<case>`.
function(add_catch2_program prefix)
  hstdev_add_program(test_${prefix} ${ARGN})
  target_include_directories(test_${prefix} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(test_${prefix} PRIVATE Catch2::Catch2WithMain)
  # Catch2's exit code for a skip, 4, is also its code for four failures, so read its summary.
  catch_discover_tests(test_${prefix} TEST_PREFIX ${prefix}/ PROPERTIES
    SKIP_REGULAR_EXPRESSION "test cases: 1 . 1 skipped"
    ENVIRONMENT HSTDEV_REQUIRE_GPU=$<BOOL:${HSTDEV_REQUIRE_GPU}>)
endfunction()

# For the tests that configure a project of their own.
set(installed_prefix ${CMAKE_CURRENT_BINARY_DIR}/prefix)
set(cuda_project_options -DCMAKE_CUDA_COMPILER=${CMAKE_CUDA_COMPILER} -DCMAKE_CUDA_ARCHITECTURES=75)

add_subdirectory(unit)
add_subdirectory(headers)
add_subdirectory(mistakes)
add_subdirectory(package)
if(HSTDEV_WITH_CUDA)
  add_subdirectory(gpu)
  add_subdirectory(combinations)
  add_subdirectory(verdicts)
  add_subdirectory(link)
  add_subdirectory(zero_overhead)
endif()

add_test(NAME docs/code_is_from_compiled_files
         COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/support/check_snippets.cmake)
