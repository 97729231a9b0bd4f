# What hstdev-audit says of whole programs: faults with their lines, and nothing of legal code.

set(system_flag -isystem=${CMAKE_CURRENT_SOURCE_DIR}/system)
set(audited IN audit COMMAND ${audit_program} ${cuda_command} ${system_flag})

add_mistakes(checks/host_call.cu ${audited} WRONG SAMPLE MEMBER)
add_mistakes(checks/device_call.cu ${audited} WRONG SAMPLE MEMBER)
add_mistakes(checks/host_variable.cu ${audited} WRONG SAMPLE SCALAR)
add_mistakes(checks/device_variable.cu ${audited} WRONG SAMPLE SHARED_CODE FIRST_LINES 12)
add_mistakes(checks/missing_kernel.cu ${audited} WRONG SAMPLE OTHER_ARGUMENTS)
add_mistakes(checks/guard.cu ${audited} EXHAUSTIVE FIRST_LINES 100)

# Each of these files holds many faults, so that one compile serves for a kind of build.
function(add_crossing_tests variant)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FLAGS;SAMPLE")
  foreach(topic host_address captured_this code_address device_address device_variable_pointers
                copy_direction wrong_free host_libraries layout)
    exhaustive_if(tier NOT topic IN_LIST arg_SAMPLE)
    set(nvcc ${cuda_command} ${arg_FLAGS})
    if(topic STREQUAL "captured_this")
      list(TRANSFORM nvcc REPLACE "^-std=.*" -std=c++17)
    endif()
    add_mistakes(checks/${topic}.cu IN audit${variant} COMMAND ${audit_program} ${nvcc} ${tier}
                 FIRST_LINES 0)
  endforeach()
endfunction()

add_crossing_tests("" SAMPLE host_address layout)
# As Ubuntu's compilers do by default.
set(fortified -Xcompiler=-U_FORTIFY_SOURCE,-D_FORTIFY_SOURCE=3)
add_crossing_tests(/optimised FLAGS -O3 -rdc=true ${fortified})
add_crossing_tests(/debug FLAGS -G -g)
add_mistakes(checks/addresses_in_libraries.cu ${audited} EXHAUSTIVE FIRST_LINES 0)
if(why_no_cuda_libraries)
  add_skipped_test(mistakes/audit/cuda_libraries "${why_no_cuda_libraries}" EXHAUSTIVE)
else()
  add_mistakes(checks/cuda_libraries.cu ${audited} -I${HSTDEV_CUDA_LIBRARIES_INCLUDE_DIR} EXHAUSTIVE
               FIRST_LINES 0)
endif()

add_mistakes(layout_by_build.cu ${audited} EXHAUSTIVE)
add_mistakes(budget.cu ${audited} EXHAUSTIVE)
add_mistakes(undeclared.cu ${audited} WRONG EXHAUSTIVE)
add_mistakes(nvcc_warnings.cu ${audited} SAMPLE VIRTUAL_CALL INSTANTIATED_FOR_OTHER_FILES)
add_mistakes(libraries.cu ${audited} WRONG EXHAUSTIVE FIRST_LINES 24)
add_mistakes(limits.cu ${audited} EXHAUSTIVE)
add_mistakes(limits_of_crossings.cu ${audited} EXHAUSTIVE)
add_mistakes(beyond_reach.cu ${audited} EXHAUSTIVE)

block()
  set(expect_COMMAND ${CMAKE_COMMAND} -E echo "a.cu:1: warning: one [guard]\na.cu:2: warning: two [guard]")
  set(expect_WARNINGS "warning: one")
  add_script_test(audit/unexpected_finding ${support_dir}/expect_build.cmake expect_COMMAND
                  expect_WARNINGS PROPERTIES PASS_REGULAR_EXPRESSION "Nothing expects this finding: a.cu:2")
endblock()

# add_legal_program(<name> <file> [EXHAUSTIVE] <compiler argument>...)
function(add_legal_program name file)
  add_build_test(audit/legal/${name} COMMAND ${audit_program} ${cuda_command} -c
                 ${CMAKE_CURRENT_SOURCE_DIR}/legal/${file}.cu ${ARGN})
endfunction()

add_legal_program(idioms idioms --extended-lambda)
add_legal_program(idioms_debug idioms --extended-lambda -g -G EXHAUSTIVE)
add_legal_program(idioms_rdc idioms --extended-lambda -rdc=true -O3 -Xcompiler=-fPIC,-flto
                  EXHAUSTIVE)
add_legal_program(idioms_strict idioms --extended-lambda -Werror=all-warnings -O2 -g EXHAUSTIVE)
add_legal_program(language language --expt-relaxed-constexpr -arch=sm_80 -O1 EXHAUSTIVE)
add_legal_program(toolkit toolkit -arch=sm_80 EXHAUSTIVE)
add_legal_program(toolkit_fast_math toolkit -arch=sm_90 --use_fast_math EXHAUSTIVE)
foreach(topic addresses layouts)
  set(flags --extended-lambda --expt-relaxed-constexpr)
  exhaustive_if(tier topic STREQUAL "layouts")
  add_legal_program(${topic} ${topic} ${flags} ${tier})
  add_legal_program(${topic}_optimised ${topic} ${flags} -O3 -rdc=true ${fortified} EXHAUSTIVE)
endforeach()
add_legal_program(constants constants)
add_legal_program(constants_rdc constants -rdc=true -O3 EXHAUSTIVE)
add_legal_program(pageable_memory pageable_memory EXHAUSTIVE)
add_legal_program(cub cub EXHAUSTIVE)
add_legal_program(dynamic_parallelism dynamic_parallelism -rdc=true EXHAUSTIVE)

find_path(HSTDEV_EIGEN_INCLUDE_DIR Eigen/Dense PATH_SUFFIXES eigen3)
if(HSTDEV_EIGEN_INCLUDE_DIR)
  add_legal_program(eigen eigen -I${HSTDEV_EIGEN_INCLUDE_DIR} --expt-relaxed-constexpr EXHAUSTIVE)
else()
  add_skipped_test(audit/legal/eigen "Eigen is not installed" EXHAUSTIVE)
endif()

find_path(HSTDEV_GLM_INCLUDE_DIR glm/glm.hpp)
if(HSTDEV_GLM_INCLUDE_DIR)
  add_legal_program(glm glm -I${HSTDEV_GLM_INCLUDE_DIR} --expt-relaxed-constexpr EXHAUSTIVE)
else()
  add_skipped_test(audit/legal/glm "glm is not installed" EXHAUSTIVE)
endif()

if(HSTDEV_AARCH64_CXX)
  set(cross COMMAND ${audit_program} ${aarch64_cuda_command})
  foreach(check device_call device_variable missing_kernel)
    add_mistakes(checks/${check}.cu IN aarch64/audit ${cross} WRONG EXHAUSTIVE FIRST_LINES 12)
  endforeach()
  add_build_test(mistakes/aarch64/audit/idioms EXHAUSTIVE ${cross} --extended-lambda -c
                 ${CMAKE_CURRENT_SOURCE_DIR}/legal/idioms.cu)
endif()

find_package(Python3 3.9 QUIET)
if(Python3_FOUND)
  add_command_test(audit/against_ptx EXHAUSTIVE COMMAND Python3::Interpreter -B
                   ${CMAKE_CURRENT_SOURCE_DIR}/against_ptx.py 8 ${audit_program} ${cuda_command})
  add_command_test(audit/against_nvcc EXHAUSTIVE COMMAND Python3::Interpreter -B
                   ${CMAKE_CURRENT_SOURCE_DIR}/against_nvcc.py 150
                   ${audit_program} ${cuda_command})
  add_command_test(audit/random_addresses EXHAUSTIVE COMMAND Python3::Interpreter -B
                   ${CMAKE_CURRENT_SOURCE_DIR}/random_addresses.py 1 1000
                   ${audit_program} ${cuda_command})
  add_command_test(audit/manual EXHAUSTIVE COMMAND Python3::Interpreter -B
                   ${CMAKE_CURRENT_SOURCE_DIR}/manual.py ${PROJECT_SOURCE_DIR}
                   ${audit_program} ${CMAKE_CUDA_COMPILER})
else()
  foreach(name against_ptx against_nvcc random_addresses manual)
    add_skipped_test(audit/${name} "it needs Python" EXHAUSTIVE)
  endforeach()
endif()
