# Every ```cpp block in the manual and in the headers' comments must stand, white space aside, in
# an example or a test. So the documentation shows no code that is not compiled.

file(GLOB_RECURSE sources ${root}/examples/*.c* ${root}/examples/*.hpp
     ${root}/tests/runtime/gpu/*.cu)
set(compiled "")
foreach(source IN LISTS sources)
  file(READ ${source} text)
  string(APPEND compiled "${text}")
endforeach()
string(REGEX REPLACE "[ \n]+" "" compiled "${compiled}")

file(GLOB documents ${root}/*.md ${root}/docs/*.md ${root}/docs/audit/*.md
     ${root}/include/hstdev/*.hpp)
set(count 0)
foreach(document IN LISTS documents)
  file(READ ${document} text)
  string(REPLACE "///" "" text "${text}")
  while(text MATCHES "```cpp([^`]*)```(.*)")
    set(snippet "${CMAKE_MATCH_1}")
    set(text "${CMAKE_MATCH_2}")
    math(EXPR count "${count} + 1")
    string(REGEX REPLACE "[ \n]+" "" bare "${snippet}")
    string(FIND "${compiled}" "${bare}" position)
    if(position EQUAL -1)
      message(SEND_ERROR "${document} shows code that no example holds:${snippet}")
    endif()
  endwhile()
endforeach()

if(count EQUAL 0)
  message(FATAL_ERROR "Found no code in the documentation under ${root}")
endif()
message("Checked ${count} snippets")
