# Each rule beside this script refuses a copy of the project that breaks it.

function(refuses rule complaint)
  file(WRITE rule.cmake "cmake_minimum_required(VERSION 3.25)\n"
                        "include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${rule}.cmake]==])\n")
  execute_process(COMMAND ${CMAKE_COMMAND} -Droot=${CMAKE_CURRENT_BINARY_DIR}/copy -P rule.cmake
                  RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
  string(REGEX REPLACE "[ \n]+" " " output "${output}")
  if(status EQUAL 0 OR NOT output MATCHES "${complaint}")
    message(SEND_ERROR "${rule} did not say '${complaint}', but: ${output}")
  endif()
endfunction()

function(replace file regex text)
  file(READ copy/${file} before)
  string(REGEX REPLACE "${regex}" "${text}" after "${before}")
  file(WRITE copy/${file} "${after}")
endfunction()

file(REMOVE_RECURSE copy)
foreach(part CHANGELOG.md CONTRIBUTING.md README.md docs examples include tests tools)
  file(COPY ${root}/${part} DESTINATION copy)
endforeach()

replace(include/hstdev/detail/transform/host.hpp "#if HSTDEV_DETAIL_LEAVE[^#]*#[^#]*#endif" "")
refuses(line_markers "no line marker in [^ ]*transform/host.hpp")
replace(include/hstdev/detail/invoke/call.hpp "#ifndef" "\n#ifndef")
refuses(line_markers "invoke/call.hpp must say")

replace(include/hstdev/hdc.hpp "#ifndef" "#include <hstdev/view.hpp>\n#ifndef")
refuses(layers "hdc.hpp includes view.hpp, which is above it")
file(REMOVE_RECURSE copy/include/hstdev/detail/guard)
refuses(layers "includes detail/guard/culprit.hpp, which is missing")

replace(tools/audit/util/text.hpp "#pragma once" "#include \"model/type.hpp\"")
refuses(audit_layers "text.hpp includes from model")
replace(docs/audit/checks.md "## host-call" "## Calls")
refuses(checks "no section for host-call")
replace(README.md "int main" "long main")
refuses(snippets "README.md shows code that no example holds")
replace(docs/audit/overview.md "\\.md#" ".md#no-")
refuses(links "overview.md links to")
replace(docs/limits.md "differs between the passes" "varies")
refuses(stated_limits "the manual does not say: A constant differs")

file(REMOVE_RECURSE copy/include)
refuses(layers "Found no header")
