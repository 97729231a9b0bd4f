# No kernel of transform touches local memory. One loop that nvcc does not unroll moves a pack
# there, and then the results stay right and take three times as long.

execute_process(COMMAND ${command} -arch=sm_90 -cubin ${CMAKE_CURRENT_LIST_DIR}/registers.cu
                COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${cuobjdump} -sass registers.cubin OUTPUT_VARIABLE listing
                COMMAND_ERROR_IS_FATAL ANY)

string(REGEX MATCHALL "Function : [^\n]+| (LDL|STL)[ .]" findings "${listing}")
foreach(finding IN LISTS findings)
  if(finding MATCHES "Function : (.*)")
    set(kernel ${CMAKE_MATCH_1})
  else()
    list(APPEND with_local_memory ${kernel})
  endif()
endforeach()
list(REMOVE_DUPLICATES with_local_memory)

if(NOT findings MATCHES "by_pack" OR NOT "control" IN_LIST with_local_memory)
  message(FATAL_ERROR "The listing is not in the form that this test reads:\n${listing}")
elseif(NOT with_local_memory STREQUAL "control")
  list(JOIN with_local_memory "\n " names)
  message(FATAL_ERROR "Only the control may use local memory:\n ${names}")
endif()
