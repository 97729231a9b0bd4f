# A C++ project, of which one folder enables CUDA for itself.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)
include(../get_hstdev.cmake)
add_subdirectory(../kernels kernels)

add_executable(consumer ../host_code/main.cpp)
target_link_libraries(consumer PRIVATE hstdev::hstdev)
