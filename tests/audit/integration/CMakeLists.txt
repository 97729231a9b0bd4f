# hstdev-audit among build tools.

if(with_nvcc)
  # The cases choose their own standard.
  set(nvcc ${cuda_command})
  list(REMOVE_ITEM nvcc -std=c++20)
  set(sample fault_leaves_no_object missing_files bad_usage queries call_from_plain_cpp
             pointer_through_three_files hit_has_the_verdict_of_a_miss baseline_survives_moves)
  foreach(script launcher options unjudged link pointers copies cache suppressions report other_builds
                 cmake_targets kokkos database limits)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${script}.sh)
    file(STRINGS ${script}.sh cases REGEX "^test_")
    list(TRANSFORM cases REPLACE "^test_([a-z0-9_]+).*" "\\1")
    foreach(case IN LISTS cases)
      exhaustive_if(tier NOT case IN_LIST sample)
      add_command_test(audit/${script}/${case} ${tier}
                       COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh ${case} ${audit_program} ${nvcc}
                       PROPERTIES SKIP_REGULAR_EXPRESSION "skipped: ")
    endforeach()
  endforeach()
endif()

add_script_test(audit/steps_can_fail steps_can_fail.cmake
                PROPERTIES PASS_REGULAR_EXPRESSION "a warning.*This must build silently")

# add_project_test(<name> <script> <way> <cmake option>...)
function(add_project_test name script way)
  set(options -DWAY=${way} -DSOURCE=${package_repository} -DCMAKE_PREFIX_PATH=${installed_prefix}
              ${cuda_project_options} ${ARGN})
  set(example ${PROJECT_SOURCE_DIR}/examples/audit)
  add_script_test(package/${way}/${name} ${script} options example audit_program EXHAUSTIVE
                  PROPERTIES FIXTURES_REQUIRED package/install COST 50)
endfunction()

if(with_nvcc)
  find_program(HSTDEV_CCACHE ccache)
  find_program(HSTDEV_NINJA ninja)
  if(HSTDEV_CCACHE AND HSTDEV_NINJA)
    add_project_test(audit_example example.cmake find_package "-GNinja Multi-Config"
                     -DCMAKE_CONFIGURATION_TYPES=Debug)
    add_project_test(audit_gate_with_make gate.cmake find_package "-GUnix Makefiles" -DCACHE_EVERY_RULE=ON)
    add_project_test(audit_gate_with_ninja gate.cmake find_package -GNinja -DCMAKE_BUILD_TYPE=Debug
                     -DCMAKE_CUDA_COMPILER_LAUNCHER=ccache -DCMAKE_CXX_COMPILER_LAUNCHER=ccache)
  else()
    add_project_test(audit_example example.cmake find_package)
    add_skipped_test(package/find_package/audit_gate "it needs ccache and Ninja" EXHAUSTIVE)
  endif()
  add_project_test(audit_options options.cmake add_subdirectory)
  add_project_test(audit_options options.cmake fetch_content -DHSTDEV_AUDIT_EXECUTABLE=${audit_program})
else()
  add_project_test(audit_does_nothing does_nothing.cmake find_package -DCMAKE_CUDA_FLAGS=${CMAKE_CUDA_FLAGS}
                   -DCUDAToolkit_ROOT=${CMAKE_CUDA_COMPILER_TOOLKIT_ROOT})
endif()
