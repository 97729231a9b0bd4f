# `clang++ -E` prints the host pass, so for a compiler cache that must hold the device's statements.

file(WRITE main.cu "#include <hstdev/tags.hpp>
HSTDEV_HOST_DEVICE int status() { HSTDEV_ON_DEVICE(return STATUS;) return 0; }
")
execute_process(COMMAND ${cuda_command} -E -DSTATUS=4711 main.cu OUTPUT_VARIABLE preprocessed
                COMMAND_ERROR_IS_FATAL ANY)
if(NOT preprocessed MATCHES "return 4711;")
  message(FATAL_ERROR "The preprocessed source lacks the text of HSTDEV_ON_DEVICE")
endif()
