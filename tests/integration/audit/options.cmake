# Each way of calling hstdev_audit, in the project beside this script.
include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

set(project ${CMAKE_CURRENT_LIST_DIR}/project)
set(fault "fault.c[up]+:5: error: device code calls host function 'on_host\\(int\\)'")
configure(${project} -DPATTERN=on_*)
string(REGEX MATCHALL "hstdev_audit.[a-z_]+. audits no[a-z ]+: [^.]*" said "${configure_output}")
set(expected "hstdev_audit(no_cuda) audits nothing: it has no CUDA source"
             "hstdev_audit(only_links) audits no kernel: its CUDA sources are in unnamed")
if(NOT said STREQUAL expected)
  message(FATAL_ERROR "It said this of targets with nothing to audit: ${said}")
elseif(NOT configure_output MATCHES "the CUDA sources of raised bypass sccache")
  message(FATAL_ERROR "It did not say that it bypasses sccache")
endif()

build(no_cuda)
if(EXISTS "my build/_hstdev_audit/hstdev-audit")
  message(FATAL_ERROR "The audit was built for a target without CUDA")
endif()

build(warned "fault.cu:5: warning: device code calls")
build(lowered "fault.cu:5: warning: device code calls")
build(disabled "warning #20011")
build(allowed)
build(chained FAILS "Elapsed time" ${fault})
foreach(target late borrowed renamed raised replaced imported)
  build(${target} FAILS ${fault})
endforeach()

configure(${project} -DPATTERN=other)
build(allowed FAILS ${fault})

set(misuses -DALSO_AUDITED=absent -DALSO_AUDITED=kernels -DHSTDEV_AUDIT_EXECUTABLE=absent)
set(complaints "there is no target absent" "kernels compiles nothing" "is no program")
foreach(misuse expect_ERRORS IN ZIP_LISTS misuses complaints)
  set(expect_COMMAND ${CMAKE_COMMAND} -DALSO_AUDITED= ${misuse} "my build")
  include(${CMAKE_CURRENT_LIST_DIR}/../../support/expect_build.cmake)
endforeach()
