# A program whose kernels are in a static library, with an old fault.
cmake_minimum_required(VERSION 3.25)
project(gate LANGUAGES CXX CUDA)

find_package(hstdev CONFIG REQUIRED)
hstdev_audit(ALL_TARGETS ERROR * BASELINE audit.baseline ALLOW "it's<gone>($*")

if(CACHE_EVERY_RULE)
  set_property(GLOBAL PROPERTY RULE_LAUNCH_COMPILE ccache)
endif()
add_subdirectory(kernels)
add_executable(app main.cpp)
target_link_libraries(app PRIVATE kernels)
