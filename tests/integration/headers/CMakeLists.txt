# Each public header alone and twice, and the umbrella once more, so that every header is in two
# objects of one program. Then the umbrella in unfriendly company.

set(headers array core dispatch guard hdc hstdev invoke tags version with_hdc)
if(HSTDEV_CCCL_INCLUDE_DIR)
  list(APPEND headers transform view)
endif()

# add_headers_program(<extension> <header>... [EXHAUSTIVE])
function(add_headers_program extension)
  cmake_parse_arguments(PARSE_ARGV 1 arg EXHAUSTIVE "" "")
  foreach(header IN LISTS arg_UNPARSED_ARGUMENTS)
    file(CONFIGURE OUTPUT ${header}.${extension}
         CONTENT "#include <hstdev/${header}.hpp>\n#include <hstdev/${header}.hpp>\n")
    list(APPEND sources ${CMAKE_CURRENT_BINARY_DIR}/${header}.${extension})
  endforeach()
  file(CONFIGURE OUTPUT main.${extension} CONTENT "#include <hstdev/hstdev.hpp>\nint main() {}\n")
  hstdev_add_program(headers_${extension} ${sources} ${CMAKE_CURRENT_BINARY_DIR}/main.${extension})
  if(arg_EXHAUSTIVE)
    set_target_properties(headers_${extension} PROPERTIES EXCLUDE_FROM_ALL ON)
    add_dependencies(exhaustive_programs headers_${extension})
  endif()
  exhaustive_if(tier arg_EXHAUSTIVE)
  add_command_test(headers/link_${extension} ${tier} COMMAND headers_${extension})
endfunction()

set(company ${CMAKE_CURRENT_SOURCE_DIR}/company.cpp)
set(as_cpp ${cxx_command} -Wall -Wextra -c)
if(HSTDEV_CCCL_INCLUDE_DIR)
  list(APPEND as_cpp -isystem${HSTDEV_CCCL_INCLUDE_DIR})
endif()

add_headers_program(cpp ${headers})
add_build_test(headers/cpp/macros COMMAND ${as_cpp} -DTROUBLESOME_MACROS ${company})
add_build_test(headers/cpp/no_exceptions EXHAUSTIVE
               COMMAND ${as_cpp} -fno-exceptions -fno-rtti ${company})
add_build_test(headers/core_includes_little
               COMMAND ${as_cpp} ${CMAKE_CURRENT_SOURCE_DIR}/lean_core.cpp)

# In C++17 the annotations work, and every other header's first error says so.
set(as_cpp17 ${as_cpp} -std=c++17 -Wpedantic)
add_build_test(headers/cpp17/tags
               COMMAND ${as_cpp17} ${CMAKE_CURRENT_SOURCE_DIR}/../package/cxx17/annotated.cpp)
foreach(header IN LISTS headers)
  if(NOT header MATCHES "^(tags|version)$")
    exhaustive_if(tier NOT header STREQUAL "core")
    add_build_test(headers/cpp17/${header} ${tier} TWIN headers/cpp17/tags FIRST_LINES 12
                   COMMAND ${as_cpp17} -Wfatal-errors ${CMAKE_CURRENT_BINARY_DIR}/${header}.cpp
                   ERRORS "hstdev needs C\\+\\+20.*In C\\+\\+17, <hstdev/tags.hpp> gives")
  endif()
endforeach()

if(HSTDEV_WITH_CUDA)
  add_headers_program(cu ${headers} check thrust EXHAUSTIVE)
  list(TRANSFORM CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES PREPEND -isystem OUTPUT_VARIABLE toolkit)
  foreach(order BEFORE AFTER)
    add_build_test(headers/cpp/runtime_${order} EXHAUSTIVE
                   COMMAND ${as_cpp} ${toolkit} -DRUNTIME_${order} ${company})
  endforeach()
  if(with_nvcc)
    add_build_test(headers/cpp/through_nvcc EXHAUSTIVE COMMAND ${cuda_command} -c ${company})
    set(as_cuda ${cuda_command} -c -x cu)
    set(no_exceptions -Xcompiler=-fno-exceptions)
  else()
    set(as_cuda ${cuda_command} -c -x cuda)
    set(no_exceptions -fno-exceptions)
  endif()
  add_build_test(headers/cuda/macros EXHAUSTIVE
                 COMMAND ${as_cuda} -DTROUBLESOME_MACROS -DRUNTIME_AFTER ${company})
  add_build_test(headers/cuda/no_exceptions EXHAUSTIVE
                 COMMAND ${as_cuda} ${no_exceptions} ${company})
endif()
