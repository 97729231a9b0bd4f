# What the tests, examples and benchmarks share: the CUDA language, libcu++ and strict warnings.

option(HSTDEV_USE_CUDA "Build the GPU half of our own programs if there is a CUDA compiler" ON)
option(HSTDEV_REQUIRE_GPU "Fail, rather than skip, a test that finds no GPU" OFF)

set(HSTDEV_WITH_CUDA OFF)
if(HSTDEV_USE_CUDA)
  # The oldest that CUDA 13 has; newer cards compile its PTX. "native" would need a GPU here.
  set(CMAKE_CUDA_ARCHITECTURES 75 CACHE STRING "CUDA architectures")
  include(CheckLanguage)
  check_language(CUDA)
  if(CMAKE_CUDA_COMPILER)
    enable_language(CUDA)
    set(HSTDEV_WITH_CUDA ON)
  endif()
endif()
if(HSTDEV_REQUIRE_GPU AND NOT HSTDEV_WITH_CUDA)
  message(FATAL_ERROR "HSTDEV_REQUIRE_GPU is on, but there is no CUDA compiler to use")
endif()

# nvcc finds libcu++ by itself; other compilers are told.
find_path(HSTDEV_CCCL_INCLUDE_DIR cuda/std/mdspan
          HINTS ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES} PATH_SUFFIXES cccl)

add_library(hstdev_program INTERFACE)
target_link_libraries(hstdev_program INTERFACE hstdev::hstdev)
target_include_directories(hstdev_program INTERFACE ${PROJECT_SOURCE_DIR}/examples)
if(HSTDEV_CCCL_INCLUDE_DIR)
  target_include_directories(hstdev_program SYSTEM INTERFACE
    "$<$<NOT:$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>>:${HSTDEV_CCCL_INCLUDE_DIR}>")
endif()

# -Wpedantic rejects the line markers in the C++ that nvcc generates.
set(warnings -Wall -Wextra -Wshadow -Wconversion -Werror)
set(host_warnings ${warnings})
if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 13)
  # The Thrust and CUB of CUDA 12 shadow names, and nvcc does not treat them as system headers.
  list(REMOVE_ITEM host_warnings -Wshadow)
endif()
list(JOIN host_warnings "$<COMMA>" host_warnings)
target_compile_options(hstdev_program INTERFACE
  "$<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang>:${warnings};-Wpedantic>"
  "$<$<COMPILE_LANG_AND_ID:CUDA,Clang>:${warnings}>"
  "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:--Werror=all-warnings;-Xcompiler=${host_warnings}>")
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

function(hstdev_add_program target)
  add_executable(${target} ${ARGN})
  target_link_libraries(${target} PRIVATE hstdev_program)
endfunction()
