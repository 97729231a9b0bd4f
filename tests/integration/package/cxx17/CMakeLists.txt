# A project that takes only the annotations. They raise its standard to C++17, and no further.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 14)
set(CMAKE_CUDA_STANDARD 14)
include(../get_hstdev.cmake)

add_executable(consumer annotated.cpp)
target_link_libraries(consumer PRIVATE hstdev::tags)
if(CMAKE_CUDA_COMPILER)
  enable_language(CUDA)
  set_source_files_properties(annotated.cpp PROPERTIES LANGUAGE CUDA)
endif()
