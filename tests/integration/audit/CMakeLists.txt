# hstdev-audit among build tools.

if(with_nvcc)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS launcher.sh)
  file(STRINGS launcher.sh cases REGEX "^test_")
  list(TRANSFORM cases REPLACE "^test_([a-z_]+).*" "\\1")
  # The cases choose their own standard.
  set(nvcc ${cuda_command})
  list(REMOVE_ITEM nvcc -std=c++20)
  foreach(case IN LISTS cases)
    exhaustive_if(tier NOT case MATCHES "^(fault_leaves_no_object|unjudged_missing_files|bad_usage|queries)$")
    add_command_test(audit/launcher/${case} ${tier}
                     COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/launcher.sh ${case} ${audit_program} ${nvcc}
                     PROPERTIES SKIP_REGULAR_EXPRESSION "skipped: ")
  endforeach()
endif()

# add_project_test(<name> <script> <way> <cmake option>...)
function(add_project_test name script way)
  set(options -DWAY=${way} -DSOURCE=${package_repository} -DCMAKE_PREFIX_PATH=${installed_prefix}
              ${cuda_project_options} ${ARGN})
  set(example ${PROJECT_SOURCE_DIR}/examples/audit)
  add_script_test(package/${way}/${name} ${script} options example EXHAUSTIVE
                  PROPERTIES FIXTURES_REQUIRED package/install COST 50)
endfunction()

if(with_nvcc)
  add_project_test(audit_example example.cmake find_package)
  add_project_test(audit_options options.cmake add_subdirectory)
  add_project_test(audit_options options.cmake fetch_content -DHSTDEV_AUDIT_EXECUTABLE=${audit_program})
else()
  add_project_test(audit_does_nothing does_nothing.cmake find_package -DCMAKE_CUDA_FLAGS=${CMAKE_CUDA_FLAGS}
                   -DCUDAToolkit_ROOT=${CMAKE_CUDA_COMPILER_TOOLKIT_ROOT})
endif()
