# One fault, in targets that ask for the audit in each way.
cmake_minimum_required(VERSION 3.25)
project(audited LANGUAGES CXX CUDA)
include(../../../integration/package/get_hstdev.cmake)

add_subdirectory(library)
add_subdirectory(imports)
foreach(target warned allowed chained lowered raised disabled replaced unnamed)
  add_library(${target} OBJECT fault.cu)
endforeach()
hstdev_audit(warned WARN_ONLY)
hstdev_audit(lowered ERROR * WARN guard host-*)
hstdev_audit(raised DISABLE * WARN_ONLY ERROR host-call)
hstdev_audit(disabled DISABLE host-call)
hstdev_audit(replaced WARN_ONLY)
hstdev_audit(replaced)
hstdev_audit(allowed ALLOW "never(*)" "${PATTERN}")

add_library(kernels INTERFACE)
target_sources(kernels INTERFACE fault.cu)
add_library(borrowed STATIC)
target_link_libraries(borrowed PRIVATE $<BUILD_INTERFACE:kernels>)

configure_file(fault.cu fault.cpp COPYONLY)
add_library(renamed OBJECT fault.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/fault.cpp PROPERTIES LANGUAGE CUDA)

add_library(no_cuda OBJECT ../../../integration/package/host_code/main.cpp)
target_link_libraries(no_cuda PRIVATE hstdev::hstdev)

add_executable(only_links ../../../integration/package/host_code/main.cpp)
target_link_libraries(only_links PRIVATE unnamed hstdev::hstdev)

hstdev_audit(chained borrowed renamed imported no_cuda only_links ${ALSO_AUDITED})
set_target_properties(raised PROPERTIES CUDA_COMPILER_LAUNCHER /absent/sccache)
set_target_properties(chained PROPERTIES CUDA_COMPILER_LAUNCHER "${CMAKE_COMMAND};-E;time")
