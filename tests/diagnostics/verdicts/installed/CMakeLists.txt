# The 18 calls in the exact form, one target each, against the installed package.
cmake_minimum_required(VERSION 3.25)
project(installed_verdicts LANGUAGES CUDA)
find_package(hstdev CONFIG REQUIRED)

include(../calls.cmake)
foreach(call IN LISTS calls)
  add_library(${call} OBJECT ../call.cu)
  target_compile_definitions(${call} PRIVATE FORM=exact ${${call}_definitions})
  target_link_libraries(${call} PRIVATE hstdev::hstdev)
endforeach()
