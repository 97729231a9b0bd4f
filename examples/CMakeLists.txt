set(CMAKE_DIRECTORY_LABELS examples)

# The example is named after its file, or its folder.
function(add_example source)
  string(REGEX MATCH "^[a-z_]+" name ${source})
  hstdev_add_program(example_${name} ${source})
  add_test(NAME examples/${name} COMMAND example_${name})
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
  foreach(name IN ITEMS container fill_ones forms integrate matrix_add norm reference third_party
                        vector_add wavelength_gpu)
    add_example(${name}.cu)
  endforeach()
  add_example(audit/main.cu)
  hstdev_audit(example_audit)
  target_compile_options(example_integrate PRIVATE $<$<CUDA_COMPILER_ID:NVIDIA>:--extended-lambda>)
endif()
