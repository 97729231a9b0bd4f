# A user's project. It links the target and does nothing else, and may enable CUDA afterwards.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)
include(../get_hstdev.cmake)

add_executable(consumer ../host_code/main.cpp)
target_link_libraries(consumer PRIVATE hstdev::hstdev)
if(CMAKE_CUDA_COMPILER)
  enable_language(CUDA)
  target_sources(consumer PRIVATE ../kernels/kernel.cu)
endif()
