# What hstdev-audit says of whole programs: faults with their lines, and nothing of legal code.

set(system_flag -isystem=${CMAKE_CURRENT_SOURCE_DIR}/system)
set(audited IN audit COMMAND ${audit_program} ${cuda_command} ${system_flag})

add_mistakes(device_code.cu ${audited} WRONG SAMPLE MEMBER)
add_mistakes(host_code.cu ${audited} WRONG SAMPLE VARIABLES FIRST_LINES 12)
add_mistakes(guards.cu ${audited} EXHAUSTIVE FIRST_LINES 100)
add_mistakes(libraries.cu ${audited} WRONG EXHAUSTIVE FIRST_LINES 24)
add_mistakes(limits.cu ${audited} EXHAUSTIVE)

# add_legal_program(<name> <file> [EXHAUSTIVE] <compiler argument>...)
function(add_legal_program name file)
  add_build_test(audit/legal/${name} COMMAND ${audit_program} ${cuda_command} -c
                 ${CMAKE_CURRENT_SOURCE_DIR}/legal/${file}.cu ${ARGN})
endfunction()

add_legal_program(idioms idioms --extended-lambda)
add_legal_program(idioms_debug idioms --extended-lambda -g -G EXHAUSTIVE)
add_legal_program(idioms_rdc idioms --extended-lambda -rdc=true -O3 -Xcompiler=-fPIC,-flto
                  EXHAUSTIVE)
add_legal_program(toolkit toolkit -arch=sm_80 EXHAUSTIVE)
add_legal_program(toolkit_fast_math toolkit -arch=sm_90 --use_fast_math EXHAUSTIVE)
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
  add_mistakes(host_code.cu IN aarch64/audit ${cross} WRONG EXHAUSTIVE FIRST_LINES 12)
  add_build_test(mistakes/aarch64/audit/idioms EXHAUSTIVE ${cross} --extended-lambda -c
                 ${CMAKE_CURRENT_SOURCE_DIR}/legal/idioms.cu)
endif()

find_package(Python3 3.9 QUIET)
if(Python3_FOUND)
  add_command_test(audit/against_ptx EXHAUSTIVE COMMAND Python3::Interpreter
                   ${CMAKE_CURRENT_SOURCE_DIR}/against_ptx.py 8 ${audit_program} ${cuda_command})
else()
  add_skipped_test(audit/against_ptx "it needs Python" EXHAUSTIVE)
endif()
