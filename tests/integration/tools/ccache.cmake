# An edit that only the host pass compiles must be a miss of plain ccache, which hashes the output of
# `nvcc -E`, the device pass.

file(REMOVE_RECURSE cache)
set(ENV{CCACHE_DIR} ${CMAKE_CURRENT_BINARY_DIR}/cache)
set(ENV{LC_ALL} C)
set(compile ${HSTDEV_CCACHE} ${cuda_command} -c main.cu)

function(write_program host_statement)
  file(WRITE main.cu "#include <hstdev/tags.hpp>
HSTDEV_HOST_DEVICE int status() { HSTDEV_ON_HOST(${host_statement}) return 0; }
int main() { return status(); }
")
endfunction()

# Builds with the flags in ARGN.
function(expect_status expected)
  execute_process(COMMAND ${compile} ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND ${cuda_command} main.o -o program COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND ./program RESULT_VARIABLE status)
  if(NOT status EQUAL expected)
    message(SEND_ERROR "The program is stale: it returns ${status}, and not ${expected}")
  endif()
endfunction()

write_program("return 1;")
expect_status(1)
write_program("return STATUS;")
expect_status(2 -DSTATUS=2)
expect_status(3 -DSTATUS=3)

# The control: the cache is in use, and text that expands to the same is a hit.
write_program("return 3;")
expect_status(3)
execute_process(COMMAND ${HSTDEV_CCACHE} --print-stats OUTPUT_VARIABLE statistics)
if(NOT statistics MATCHES "preprocessed_cache_hit\t1\n")
  message(SEND_ERROR "Expected one hit:\n${statistics}")
endif()

# This option also shows only in the host pass.
file(WRITE main.cu "#include <hstdev/tags.hpp>
struct warp { HSTDEV_DEVICE_ONLY int lane() { return 0; } };
template <class T> int lane_of(T x) { return x.lane(); }
int main() { return lane_of(warp{}); }
")
execute_process(COMMAND ${compile} -DHSTDEV_USE_ERROR_ATTRIBUTE=0 COMMAND_ERROR_IS_FATAL ANY)
set(expect_COMMAND ${compile})
set(expect_ERRORS "hstdev: host code calls a device-only function")
include(${CMAKE_CURRENT_LIST_DIR}/../../support/expect_build.cmake)
