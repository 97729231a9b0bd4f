add_catch2_program(verdicts run.cu)

# add_verdicts(<name> <form> <score> [EXHAUSTIVE] [AFTER <test>] <compiler argument>...)
function(add_verdicts name form score)
  cmake_parse_arguments(PARSE_ARGV 3 arg EXHAUSTIVE AFTER "")
  set(command ${cuda_command} ${arg_UNPARSED_ARGUMENTS})
  if(arg_AFTER)
    set(after FIXTURES_REQUIRED ${arg_AFTER})
  endif()
  exhaustive_if(tier arg_EXHAUSTIVE)
  # A high cost makes CTest start these long tests first.
  add_script_test(verdicts/${name} score.cmake command form score project_dir ${tier}
                  PROPERTIES COST 100 ${after})
endfunction()

add_verdicts(exact exact 18 -c)
if(NOT with_nvcc)
  foreach(form bare dispatched body_guard)
    add_verdicts(${form} ${form} 18 EXHAUSTIVE -c)
  endforeach()
  return()
endif()

set(forms plain pragma overloads bare dispatched body_guard)
set(scores 4 8 10 15 17 17)
foreach(form score IN ZIP_LISTS forms scores)
  add_verdicts(${form} ${form} ${score} EXHAUSTIVE -c)
endforeach()

function(add_audited_verdicts name)
  set(command ${audit_program} ${cuda_command} ${${name}_flags})
  set(forms plain pragma bare dispatched)
  add_script_test(verdicts/audited/${name} score_together.cmake command forms ${ARGN})
endfunction()

# The manual's last column has no wrong verdict, which audited/default demands.
set(columns ${forms} exact audited/default)
set(manual ${PROJECT_SOURCE_DIR}/docs/verdicts.md)
add_script_test(verdicts/table table.cmake columns manual EXHAUSTIVE)
if(TEST verdicts/table)
  list(TRANSFORM columns PREPEND verdicts/)
  set_tests_properties(verdicts/table PROPERTIES FIXTURES_REQUIRED "${columns}")
endif()

set(builds O0 O3 debug relaxed_constexpr ptx_only several_architectures rdc device_lto)
set(O0_flags -c -O0 -Xptxas=-O0)
set(O3_flags -c -O3)
set(debug_flags -c -g -G)
set(relaxed_constexpr_flags -c --expt-relaxed-constexpr)
set(ptx_only_flags -c -arch=compute_90)
set(several_architectures_flags -c -gencode=arch=compute_75,code=sm_75
                                -gencode=arch=compute_90,code=sm_90)
set(rdc_flags -rdc=true)
set(device_lto_flags -rdc=true -dlto -arch=sm_75)

foreach(build IN LISTS builds)
  if(build STREQUAL "device_lto" AND NOT EXISTS ${CMAKE_CUDA_COMPILER_TOOLKIT_ROOT}/nvvm/lib64)
    foreach(form exact audited)
      add_skipped_test(verdicts/${form}/${build} "nvlink needs the toolkit's nvvm/lib64" EXHAUSTIVE)
    endforeach()
  else()
    add_verdicts(exact/${build} exact 18 EXHAUSTIVE ${${build}_flags})
    add_audited_verdicts(${build} EXHAUSTIVE)
  endif()
endforeach()

set(default_flags -c)
add_audited_verdicts(default)
set(system_headers_flags -c -isystem=${PROJECT_SOURCE_DIR}/include -isystem=${CMAKE_CURRENT_SOURCE_DIR})
add_audited_verdicts(system_headers EXHAUSTIVE)

if(HSTDEV_AARCH64_CXX)
  block()
    set(cuda_command ${aarch64_cuda_command})
    set(aarch64_flags -c)
    add_audited_verdicts(aarch64 EXHAUSTIVE)
  endblock()
endif()

set(project_dir ${CMAKE_CURRENT_BINARY_DIR}/installed)
add_command_test(verdicts/installed_project EXHAUSTIVE
                 COMMAND ${CMAKE_COMMAND} --fresh -S ${CMAKE_CURRENT_SOURCE_DIR}/installed
                         -B ${project_dir} -DCMAKE_PREFIX_PATH=${installed_prefix}
                         ${cuda_project_options}
                 PROPERTIES FIXTURES_REQUIRED package/install)
add_verdicts(exact/installed exact 18 EXHAUSTIVE AFTER verdicts/installed_project)
