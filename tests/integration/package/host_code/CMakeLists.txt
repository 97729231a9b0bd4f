enable_language(CXX)
add_library(host_code OBJECT main.cpp)
target_link_libraries(host_code PRIVATE hstdev::hstdev)
