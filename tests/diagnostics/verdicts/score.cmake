# Builds the 18 calls in one `form`, demands `score` right verdicts, and writes them to column.txt.
# It builds with `command`, or as the targets of the configured project in `project_dir`.

include(${CMAKE_CURRENT_LIST_DIR}/together.cmake)

# If the legal calls are silent in one build, none needs a build of its own.
if(NOT project_dir)
  list_calls(${form})
  build_together(${legal})
  if(status EQUAL 0 AND output STREQUAL "")
    set(known_silent ${legal})
  endif()
endif()

# An error counts only if it is about the side.
set(about_sides "hstdev: |hstdev_host_only|_needs_an_hdc_tag|__(host|device)__ function")

# Sets `verdict`.
function(build_alone call)
  if(project_dir)
    set(build ${CMAKE_COMMAND} --build ${project_dir} --target ${call})
    set(diagnostic "warning|error|fatal")
  else()
    list(TRANSFORM ${call}_definitions PREPEND -D OUTPUT_VARIABLE definitions)
    set(build ${command} -DFORM=${form} ${definitions} ${CMAKE_CURRENT_LIST_DIR}/call.cu)
    set(diagnostic ".")
  endif()
  execute_process(COMMAND ${build} RESULT_VARIABLE status OUTPUT_VARIABLE output
                  ERROR_VARIABLE output)

  if(NOT status EQUAL 0 AND output MATCHES "(error|fatal)[^\n]*(${about_sides})")
    set(verdict error)
  elseif(NOT status EQUAL 0)
    message(FATAL_ERROR "${call} failed for another reason:\n${output}")
  elseif(output MATCHES "${diagnostic}")
    set(verdict warning)
  else()
    set(verdict silent)
  endif()
  return(PROPAGATE verdict)
endfunction()

set(right 0)
set(cells "")
foreach(call IN LISTS calls)
  if(${form}_${call} IN_LIST known_silent)
    set(verdict silent)
  else()
    build_alone(${call})
  endif()

  if((${call}_legal AND verdict STREQUAL "silent") OR
     (NOT ${call}_legal AND verdict STREQUAL "error"))
    math(EXPR right "${right} + 1")
  else()
    set(verdict "**${verdict}**")
  endif()
  message("${call}: ${verdict}")
  list(APPEND cells ${verdict})
endforeach()

file(WRITE column.txt "${cells};${right}")
if(NOT right EQUAL score)
  message(FATAL_ERROR "${right} of 18 verdicts are right, not ${score}")
endif()
