# A project that knows no C++ compiler.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CUDA)
include(../get_hstdev.cmake)

set_source_files_properties(../host_code/main.cpp PROPERTIES LANGUAGE CUDA)
add_executable(consumer ../host_code/main.cpp)
target_link_libraries(consumer PRIVATE hstdev::hstdev)

if(CXX_IN_SUBDIRECTORY)
  add_subdirectory(../host_code host_code)
endif()
