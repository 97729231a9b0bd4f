# On the sides that its row states, an operation builds silently. On the other, the audit refuses it.

execute_process(COMMAND ${audit_program} ${command} -c ${source} RESULT_VARIABLE status
                OUTPUT_VARIABLE output ERROR_VARIABLE output)
if(NOT status EQUAL 0 OR NOT output STREQUAL "")
  message(FATAL_ERROR "These must build silently:\n${output}")
endif()

# Which rows there are depends on the version of CCCL.
execute_process(COMMAND ${command} -E ${source} OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "namespace line_[0-9]+_(Hst|Dev) " rows "${text}")
if(NOT rows)
  message(FATAL_ERROR "${source} has no row for one side")
endif()

execute_process(COMMAND ${audit_program} ${command} -DOTHER_SIDE -c ${source}
                OUTPUT_VARIABLE output ERROR_VARIABLE output)
list(TRANSFORM rows REPLACE "namespace (.*) " "\\1")
foreach(row IN LISTS rows)
  if(NOT output MATCHES "note: called from (kernel )?'${row}::on_")
    list(APPEND unproven ${row})
  endif()
endforeach()
if(unproven)
  message(FATAL_ERROR "${output}\nThe audit found no fault on the other side of: ${unproven}")
endif()
list(LENGTH rows count)
message("The audit refuses all ${count} one-sided rows on their other side")
