# Each header that calls a user's code has a line marker, or nvcc would hide the wrong calls in it.
# A marker states the number of the line after it. A stale one would misplace every error.
set(callers array/comparison array/elements invoke/call transform/host transform/kernel/by_batch
            transform/kernel/by_element transform/kernel/by_pack transform/kernel/by_tile
            transform/kernel/pack transform/layout with_hdc/tagged_callable)
list(TRANSFORM callers REPLACE ".+" "${root}/include/hstdev/detail/\\0.hpp")

file(GLOB_RECURSE headers ${root}/include/hstdev/*.hpp)
list(APPEND headers ${callers})
list(REMOVE_DUPLICATES headers)
foreach(header IN LISTS headers)
  file(READ ${header} text)
  if(text MATCHES "^(.*\n#if HSTDEV_DETAIL_LEAVE_SYSTEM_HEADER\n)# *([0-9]+) __FILE__\n")
    set(stated ${CMAKE_MATCH_2})
    string(REGEX REPLACE "[^\n]" "" lines_above "${CMAKE_MATCH_1}")
    string(LENGTH "${lines_above}" count)
    math(EXPR next "${count} + 2")
    if(NOT stated EQUAL next)
      message(SEND_ERROR "The line marker of ${header} must say ${next}, not ${stated}")
    elseif(NOT header IN_LIST callers)
      message(SEND_ERROR "Add ${header} to the list of those that need a line marker")
    endif()
  elseif(header IN_LIST callers OR text MATCHES "\n *HSTDEV_DISPATCH(_MEMBER)?\\(\\(")
    message(SEND_ERROR "There is no line marker in ${header}")
  endif()
endforeach()
