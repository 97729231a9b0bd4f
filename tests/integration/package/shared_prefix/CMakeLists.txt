# Another package in hstdev's prefix, as in vcpkg or conda, makes its headers system headers.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX CUDA)
include(../get_hstdev.cmake)

add_library(neighbour INTERFACE IMPORTED)
target_include_directories(neighbour INTERFACE ${CMAKE_PREFIX_PATH}/include)
link_libraries(hstdev::hstdev neighbour)
include_directories(../../..)

set(calls ../../../diagnostics/mistakes/own_checks.cu)
add_executable(consumer ../host_code/main.cpp)
add_library(twin OBJECT ${calls})
foreach(mistake WITH_HDC EQUAL)
  add_library(${mistake} OBJECT EXCLUDE_FROM_ALL ${calls})
  target_compile_definitions(${mistake} PRIVATE ${mistake} WRONG)
endforeach()
