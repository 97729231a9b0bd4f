# A project of its own, so that it is built for the build machine and with none of a user's flags.
cmake_minimum_required(VERSION 3.25)
project(hstdev-audit LANGUAGES CXX)

find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(hstdev-audit ${sources})

file(GLOB_RECURSE headers CONFIGURE_DEPENDS *.hpp)
set_property(DIRECTORY PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources} ${headers})
foreach(file IN LISTS sources headers)
  file(MD5 ${file} of_file)
  string(MD5 digest "${digest}${of_file}")
endforeach()
target_compile_definitions(hstdev-audit PRIVATE HSTDEV_AUDIT_DIGEST="${digest}")

target_include_directories(hstdev-audit PRIVATE .)
target_link_libraries(hstdev-audit PRIVATE Threads::Threads)
target_compile_features(hstdev-audit PRIVATE cxx_std_20)
# The expression keeps a generator from adding a folder for the configuration.
set_target_properties(hstdev-audit PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                      CXX_SCAN_FOR_MODULES OFF RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}>)

# It starts for each hit of a cache, where loading these libraries is a fifth of its time. Some
# systems install their archives only on demand.
include(CheckLinkerFlag)
set(static_runtime -static-libstdc++ -static-libgcc)
check_linker_flag(CXX "${static_runtime}" has_static_runtime)
if(has_static_runtime)
  target_link_options(hstdev-audit PRIVATE ${static_runtime})
endif()
