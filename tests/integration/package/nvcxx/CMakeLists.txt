# `nvc++ -cuda` is refused. The macro by which it announces itself stands in for that compiler.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)
include(../get_hstdev.cmake)
link_libraries(hstdev::hstdev)

add_executable(consumer ../host_code/main.cpp)
add_library(as_nvcxx OBJECT EXCLUDE_FROM_ALL ../host_code/main.cpp)
target_compile_definitions(as_nvcxx PRIVATE _NVHPC_CUDA)
