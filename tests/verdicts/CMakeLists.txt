add_catch2_program(verdicts run.cu)

# ARGN are the compiler's arguments.
function(add_verdicts name form score)
  set(command ${cuda_command} ${ARGN})
  string(MAKE_C_IDENTIFIER ${name} column)
  set(column ${CMAKE_CURRENT_BINARY_DIR}/${column}.txt)
  add_script_test(${name} judge.cmake command form score column project_dir)
  # A high cost makes CTest start these long tests first.
  set_tests_properties(${name} PROPERTIES FIXTURES_SETUP ${name} COST 100)
  set(last_column ${column} PARENT_SCOPE)
endfunction()

if(NOT with_nvcc)
  foreach(form dispatched guarded exact)
    add_verdicts(verdicts/${form} ${form} 18 -c)
  endforeach()
  return()
endif()

set(forms plain pragma overloads dispatched guarded exact)
set(scores 4 8 10 15 17 18)
foreach(form score IN ZIP_LISTS forms scores)
  add_verdicts(verdicts/${form} ${form} ${score} -c)
  list(APPEND columns ${last_column})
endforeach()

set(manual ${PROJECT_SOURCE_DIR}/docs/verdicts.md)
add_script_test(verdicts/table table.cmake columns manual)
list(TRANSFORM forms PREPEND verdicts/)
set_tests_properties(verdicts/table PROPERTIES FIXTURES_REQUIRED "${forms}")

if(NOT HSTDEV_EXHAUSTIVE_TESTS)
  return()
endif()

add_verdicts(exhaustive/O0 exact 18 -c -O0 -Xptxas=-O0)
add_verdicts(exhaustive/O3 exact 18 -c -O3)
add_verdicts(exhaustive/debug exact 18 -c -g -G)
add_verdicts(exhaustive/relaxed_constexpr exact 18 -c --expt-relaxed-constexpr)
add_verdicts(exhaustive/ptx_only exact 18 -c -arch=compute_90)
add_verdicts(exhaustive/several_architectures exact 18 -c -gencode=arch=compute_75,code=sm_75
             -gencode=arch=compute_90,code=sm_90)
add_verdicts(exhaustive/rdc exact 18 -rdc=true)
if(EXISTS ${CMAKE_CUDA_COMPILER_TOOLKIT_ROOT}/nvvm/lib64)
  add_verdicts(exhaustive/device_lto exact 18 -rdc=true -dlto -arch=sm_75)
else()
  add_skipped_test(exhaustive/device_lto "this toolkit has no nvvm/lib64, which nvlink needs")
endif()

set(project_dir ${CMAKE_CURRENT_BINARY_DIR}/installed)
add_test(NAME exhaustive/installed_configure
         COMMAND ${CMAKE_COMMAND} --fresh -S ${CMAKE_CURRENT_SOURCE_DIR}/installed -B ${project_dir}
                 -DCMAKE_PREFIX_PATH=${installed_prefix} ${cuda_project_options})
set_tests_properties(exhaustive/installed_configure PROPERTIES
                     FIXTURES_REQUIRED package/install FIXTURES_SETUP installed_project)
add_verdicts(exhaustive/installed exact 18)
set_tests_properties(exhaustive/installed PROPERTIES FIXTURES_REQUIRED installed_project)
