# A build that succeeds but says something is no silent one.
include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

file(WRITE "my project/CMakeLists.txt" [[
cmake_minimum_required(VERSION 3.25)
project(talks NONE)
add_custom_target(talk COMMAND echo "a warning")
]])
configure("my project")
build(talk)
