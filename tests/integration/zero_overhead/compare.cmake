# Compiles scale.cu with `command`, by hand and with hstdev, and compares the instructions.

function(disassemble variant)
  execute_process(COMMAND ${command} -O3 -DNDEBUG -arch=sm_90 -D${variant} -c -o scale.o
                          -Xcompiler=-ffunction-sections ${CMAKE_CURRENT_LIST_DIR}/scale.cu
                  COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND ${cuobjdump} -sass scale.o OUTPUT_VARIABLE device
                  COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND ${CMAKE_OBJDUMP} -d -j .text.array_on_host -j .text.view_on_host
                          -j .text.call_on_host scale.o
                  OUTPUT_VARIABLE host COMMAND_ERROR_IS_FATAL ANY)
  # objdump names the target of a jump after some nearby symbol.
  string(REGEX REPLACE " <[^>]*>\n" "\n" host "${host}")
  set(${variant}_device "${device}" PARENT_SCOPE)
  set(${variant}_host "${host}" PARENT_SCOPE)
endfunction()

disassemble(BY_HAND)
disassemble(WITH_HSTDEV)
disassemble(WITH_EXTRA_WORK)

foreach(side host device)
  if(NOT WITH_HSTDEV_${side} STREQUAL BY_HAND_${side})
    message(SEND_ERROR "By hand:\n${BY_HAND_${side}}\nWith hstdev:\n${WITH_HSTDEV_${side}}")
  endif()
  if(WITH_EXTRA_WORK_${side} STREQUAL BY_HAND_${side})
    message(SEND_ERROR "The comparison of ${side} code cannot see an added instruction")
  endif()
endforeach()
