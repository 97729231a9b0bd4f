set(CMAKE_DIRECTORY_LABELS examples)

# The preset `test` leaves the EXHAUSTIVE examples to the preset `exhaustive`, unless the long tests
# are asked for or there is a GPU to run them.
if(HSTDEV_EXHAUSTIVE_TESTS OR HSTDEV_REQUIRE_GPU)
  set(_HSTDEV_SAMPLE_EXAMPLES OFF)
endif()

# add_example(<source> [EXHAUSTIVE])
# The example is named after its file, or its folder.
function(add_example source)
  cmake_parse_arguments(PARSE_ARGV 1 example EXHAUSTIVE "" "")
  string(REGEX MATCH "^[a-z_]+" name ${source})
  hstdev_add_program(example_${name} ${source})
  if(example_EXHAUSTIVE AND _HSTDEV_SAMPLE_EXAMPLES)
    set_target_properties(example_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    return()
  endif()
  add_test(NAME examples/${name} COMMAND example_${name})
  if(example_EXHAUSTIVE AND HSTDEV_BUILD_TESTS)
    add_dependencies(exhaustive_programs example_${name})
    set_property(TEST examples/${name} APPEND PROPERTY LABELS exhaustive)
  endif()
  if(NOT HSTDEV_REQUIRE_GPU)
    set_tests_properties(examples/${name} PROPERTIES SKIP_RETURN_CODE 77)
  endif()
endfunction()

add_example(wavelength_cpu.cpp)
add_example(demo.cpp)
add_custom_target(demo COMMAND example_demo USES_TERMINAL)
# The demo succeeds with its CPU half alone, but as a test that is not the whole of it.
if(HSTDEV_REQUIRE_GPU)
  set_tests_properties(examples/demo PROPERTIES FAIL_REGULAR_EXPRESSION "left out")
else()
  set_tests_properties(examples/demo PROPERTIES SKIP_REGULAR_EXPRESSION "left out")
endif()

if(HSTDEV_WITH_CUDA)
  set_source_files_properties(demo.cpp PROPERTIES LANGUAGE CUDA)
  foreach(name IN ITEMS hello vector_add wavelength_gpu)
    add_example(${name}.cu)
  endforeach()
  foreach(name IN ITEMS container fill_ones forms heat integrate matrix_add norm pitfalls reference
                        third_party)
    add_example(${name}.cu EXHAUSTIVE)
  endforeach()
  # The README's program is checked by what it prints.
  set_tests_properties(examples/hello PROPERTIES PASS_REGULAR_EXPRESSION "CPU: 6\nGPU: 6\nno error")
  if(NOT HSTDEV_REQUIRE_GPU)
    set_tests_properties(examples/hello PROPERTIES
                         SKIP_REGULAR_EXPRESSION "CPU: 6\n(CUDA driver|no CUDA-capable device)")
  endif()
  # cuRAND is a package of its own, of which this needs only the headers.
  find_path(HSTDEV_CURAND_INCLUDE_DIR curand_kernel.h
            HINTS ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES} NO_DEFAULT_PATH)
  if(HSTDEV_CURAND_INCLUDE_DIR)
    add_example(ensemble.cu EXHAUSTIVE)
    target_include_directories(example_ensemble SYSTEM PRIVATE ${HSTDEV_CURAND_INCLUDE_DIR})
  else()
    add_test(NAME examples/ensemble COMMAND ${CMAKE_COMMAND} -E echo "skipped: it needs cuRAND")
    set_tests_properties(examples/ensemble PROPERTIES SKIP_REGULAR_EXPRESSION "skipped: ")
  endif()
  add_example(audit/main.cu)
  hstdev_audit(example_audit)
  foreach(name IN ITEMS integrate pitfalls)
    target_compile_options(example_${name} PRIVATE $<$<CUDA_COMPILER_ID:NVIDIA>:--extended-lambda>)
  endforeach()
endif()
