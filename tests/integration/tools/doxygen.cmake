# With the manual's line in a Doxyfile, each declaration of library.cpp appears once, with its comment.

file(READ ${root}/docs/functions.md manual)
if(NOT manual MATCHES "\n(@INCLUDE = )[^\n]*(/share/[^\n]*)")
  message(FATAL_ERROR "The manual has no line for a Doxyfile")
endif()
set(recipe "${CMAKE_MATCH_1}${installed_prefix}${CMAKE_MATCH_2}")

# Sets `members` to one "<type> <name>: <comment>" for each documented entity, and `warnings`.
function(document settings)
  file(REMOVE_RECURSE xml)
  file(WRITE Doxyfile "INPUT = ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/library.cpp\nQUIET = YES\n"
                      "GENERATE_HTML = NO\nGENERATE_LATEX = NO\nGENERATE_XML = YES\n${settings}\n")
  execute_process(COMMAND ${HSTDEV_DOXYGEN} ERROR_VARIABLE warnings COMMAND_ERROR_IS_FATAL ANY)
  file(READ xml/library_8cpp.xml functions)
  file(READ xml/classbox.xml class)
  string(REGEX REPLACE "<templateparamlist>([^<]|<[^/]|</[^t]|</ty)*</templateparamlist>|;" ""
         text "${functions}${class}")
  string(REPLACE "<memberdef " ";" entries "${text}")
  list(FILTER entries INCLUDE REGEX "^kind=[^\n]*prot=\"public\"")
  set(members "")
  foreach(entry IN LISTS entries)
    string(REGEX MATCH "<type>([^<]*)</type>.*<name>([^<]*)</name>.*<para>(About [^<]*)\\." _ "${entry}")
    list(APPEND members "${CMAKE_MATCH_1} ${CMAKE_MATCH_2}: ${CMAKE_MATCH_3}")
  endforeach()
  list(SORT members)
  return(PROPAGATE members warnings)
endfunction()

set(expected "T sum" "int plain" "int ahead" " box" " ~box" "T third" "T outside" "U converted"
             "int lane" "constexpr int weight")
list(TRANSFORM expected REPLACE "[^ ]+$" "\\0: About \\0")
list(SORT expected)

foreach(own_setting "" "EXPAND_ONLY_PREDEF = YES" "INCLUDE_PATH = ${root}/include")
  document("${own_setting}\n${recipe}")
  if(NOT members STREQUAL expected OR warnings)
    message(SEND_ERROR "With '${own_setting}'\nexpected: ${expected}\nfound: ${members}\n${warnings}")
  endif()
endforeach()

document("")
if(members STREQUAL expected)
  message(SEND_ERROR "Doxygen reads library.cpp without the recipe too, so this shows nothing")
endif()
