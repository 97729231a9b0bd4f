# ../../support/add_mistakes.cmake gives the notation of these files.

set(libcudacxx -isystem${HSTDEV_CCCL_INCLUDE_DIR})

add_mistakes(declarations.cpp COMMAND ${cxx_command})
if(HSTDEV_CCCL_INCLUDE_DIR)
  add_mistakes(views_in_cpp.cpp COMMAND ${cxx_command} ${libcudacxx} SAMPLE DEVICE_ELEMENT)
endif()

add_mistakes(like_the_pragma.cpp COMMAND ${cxx_command} ONLY "^(PIMPL|NODE)$" EXHAUSTIVE
             FIRST_LINES 12)

# The rest pin nvcc's words.
if(NOT with_nvcc)
  return()
endif()

add_mistakes(newcomer.cu COMMAND ${cuda_command}
             SAMPLE UNTAGGED_IN_KERNEL UNTAGGED_IN_KERNEL_GUARDED WRONG_TAG MIXED_CALL
                    DEVICE_TYPE_ON_HOST DEVICE_TYPE_ON_HOST_GUARDED CONTROL_WITHOUT_HSTDEV)
add_mistakes(limits.cu COMMAND ${cuda_command} SAMPLE HIDDEN_LAUNCH)
add_mistakes(causes.cu COMMAND ${cuda_command} SAMPLE TWO_BASES)
add_mistakes(guarded.cu COMMAND ${cuda_command} SAMPLE UNCHECKED_CALLER DIRECT_CALL)
add_mistakes(like_the_pragma.cpp IN cuda COMMAND ${cuda_command} -x cu EXHAUSTIVE)
add_mistakes(own_checks.cu COMMAND ${cuda_command} WRONG EXHAUSTIVE)
foreach(topic cannot_cross declared_ahead error_attribute exact_member limits_of_views mdspan_first
              pitfalls reported_faults through_cub through_invoke through_thrust thrust_header_missing
              unused_overloads views views_with_thrust)
  add_mistakes(${topic}.cu COMMAND ${cuda_command} EXHAUSTIVE)
endforeach()

# Of -I and -isystem for one folder, the latter counts.
set(as_system ${cuda_command} -isystem=${PROJECT_SOURCE_DIR}/include)
add_mistakes(own_checks.cu IN system COMMAND ${as_system} WRONG SAMPLE WITH_HDC EQUAL)
add_mistakes(views.cu IN system COMMAND ${as_system} EXHAUSTIVE ONLY ^UNTAGGED_)
set(with_library ${cuda_command} -isystem=${CMAKE_CURRENT_SOURCE_DIR}/../../audit/diagnostics/system)
add_mistakes(out_of_sight.cu COMMAND ${with_library} WRONG EXHAUSTIVE)

# The limits that the audit closes.
foreach(topic error_attribute limits limits_of_views unused_overloads)
  add_mistakes(${topic}.cu IN audited COMMAND ${audit_program} ${cuda_command} AUDITED EXHAUSTIVE)
endforeach()
add_mistakes(out_of_sight.cu IN audited COMMAND ${audit_program} ${with_library} WRONG AUDITED
             EXHAUSTIVE FIRST_LINES 24)
add_mistakes(pitfalls.cu IN audited COMMAND ${audit_program} --error * ${cuda_command} AUDITED
             EXHAUSTIVE FIRST_LINES 24)

# Grace and Jetson get another form of the error attribute.
if(HSTDEV_AARCH64_CXX)
  set(cross_cxx ${HSTDEV_AARCH64_CXX} -std=c++20 ${include_flags} ${libcudacxx})
  add_mistakes(views_in_cpp.cpp IN aarch64 COMMAND ${cross_cxx} EXHAUSTIVE)
  add_mistakes(other_cpus.cu IN aarch64 COMMAND ${aarch64_cuda_command} EXHAUSTIVE)
  foreach(topic error_attribute limits newcomer reported_faults)
    add_mistakes(${topic}.cu IN aarch64 COMMAND ${aarch64_cuda_command} EXHAUSTIVE
                 ONLY "^(TEMPLATE_CALLER|VIRTUAL|SHARED_VIRTUAL|BRANCH|DEVICE_TYPE|HOST_TEMPLATE)")
  endforeach()
else()
  add_skipped_test(mistakes/aarch64 "it needs aarch64-linux-gnu-g++" EXHAUSTIVE)
endif()
