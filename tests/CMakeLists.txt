option(HSTDEV_EXHAUSTIVE_TESTS "Add the baselines and the long cross products to the tests" OFF)

include(${PROJECT_SOURCE_DIR}/cmake/catch2.cmake)
include(support/for_a_release.cmake)
include(support/build_tests.cmake)
include(support/add_mistakes.cmake)
include(support/catch2_programs.cmake)

# All that the tests with the label `exhaustive` need to have been built.
add_custom_target(exhaustive_programs)
if(HSTDEV_EXHAUSTIVE_TESTS)
  set_target_properties(exhaustive_programs PROPERTIES EXCLUDE_FROM_ALL OFF)
endif()

if(with_nvcc)
  set_target_properties(hstdev-audit PROPERTIES EXCLUDE_FROM_ALL OFF)
  add_dependencies(exhaustive_programs hstdev-audit)
endif()

# For the tests that configure a project of their own.
set(installed_prefix ${CMAKE_CURRENT_BINARY_DIR}/prefix)
set(package_repository ${CMAKE_CURRENT_BINARY_DIR}/repository)
set(cuda_project_options -DCMAKE_CUDA_COMPILER=${CMAKE_CUDA_COMPILER} -DCMAKE_CUDA_ARCHITECTURES=75)

add_subdirectory(runtime)
add_subdirectory(diagnostics)
add_subdirectory(integration)
add_subdirectory(audit)
