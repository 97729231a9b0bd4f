# `command` has `count` kernels, each with an illegal call. ptxas stops at the first guard that it
# meets, so this looks for one in the PTX of each.

set(guard "hstdev: device code uses|host_only_type_in_device_code")

execute_process(COMMAND ${command} -ptx -o calls.ptx COMMAND_ERROR_IS_FATAL ANY)
file(READ calls.ptx ptx)
string(REGEX REPLACE "[][;]" "" ptx "${ptx}")
string(REPLACE ".entry " ";" kernels "${ptx}")
list(POP_FRONT kernels)

list(LENGTH kernels found)
if(NOT found EQUAL count)
  message(SEND_ERROR "Expected ${count} kernels, and found ${found}")
endif()
list(FILTER kernels EXCLUDE REGEX "${guard}")
if(kernels)
  message(SEND_ERROR "These kernels would build: ${kernels}")
endif()

set(expect_COMMAND ${command} -c)
set(expect_ERRORS "${guard}")
include(${CMAKE_CURRENT_LIST_DIR}/../../support/expect_build.cmake)
