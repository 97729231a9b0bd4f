cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)
find_package(hstdev CONFIG REQUIRED)

add_executable(consumer ../host_code/main.cpp)
target_link_libraries(consumer PRIVATE hstdev::hstdev)
hstdev_audit(ALL_TARGETS)
