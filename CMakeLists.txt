cmake_minimum_required(VERSION 3.25)

file(STRINGS include/hstdev/version.hpp version REGEX "^#define HSTDEV_VERSION_[A-Z]+ [0-9]+$")
list(TRANSFORM version REPLACE "[^0-9]" "")
list(JOIN version . version)

project(hstdev VERSION ${version} LANGUAGES NONE
        DESCRIPTION "Picks a CUDA function's execution space from its argument types")

option(HSTDEV_BUILD_TESTS "Build the tests, which need Catch2 3" ${PROJECT_IS_TOP_LEVEL})
option(HSTDEV_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(HSTDEV_BUILD_BENCHMARKS "Build the benchmarks, which need a CUDA toolkit" OFF)
option(HSTDEV_BUILD_DOCS "Build the documentation, which needs Doxygen" OFF)
option(HSTDEV_BUILD_AUDIT "Build and install the program hstdev-audit" OFF)
option(HSTDEV_INSTALL "Install the headers and the CMake package" ${PROJECT_IS_TOP_LEVEL})

# Headers need no compiler, so a consumer's project gets no language that it did not ask for.
if(PROJECT_IS_TOP_LEVEL OR HSTDEV_INSTALL OR HSTDEV_BUILD_TESTS OR HSTDEV_BUILD_EXAMPLES
   OR HSTDEV_BUILD_BENCHMARKS)
  enable_language(CXX)
endif()

include(GNUInstallDirs)
include(cmake/hstdev-standard.cmake)

function(_hstdev_add_library target public_name standard)
  add_library(${target} INTERFACE)
  add_library(hstdev::${public_name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${public_name})
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                 $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  _hstdev_require_standard(${target} ${standard})
endfunction()

_hstdev_add_library(hstdev hstdev 20)
_hstdev_add_library(hstdev_tags tags 17)

# detail/view/mdspan.hpp has the reason. From here it works in any order of includes.
set(is_12_9 $<VERSION_GREATER_EQUAL:$<CUDA_COMPILER_VERSION>,12.9>,$<VERSION_LESS:$<CUDA_COMPILER_VERSION>,13>)
target_compile_definitions(hstdev INTERFACE
  $<$<AND:$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>,${is_12_9}>:_CCCL_HAS_NO_ATTRIBUTE_NO_UNIQUE_ADDRESS=>)

set_property(GLOBAL PROPERTY _HSTDEV_AUDIT_SOURCES ${PROJECT_SOURCE_DIR}/tools/audit)
include(cmake/hstdev-audit.cmake)
if(PROJECT_IS_TOP_LEVEL OR HSTDEV_BUILD_AUDIT OR HSTDEV_BUILD_TESTS OR HSTDEV_BUILD_BENCHMARKS)
  _hstdev_add_audit_program(audit_program)
endif()
if(HSTDEV_BUILD_AUDIT)
  set_target_properties(hstdev-audit PROPERTIES EXCLUDE_FROM_ALL OFF)
  install(PROGRAMS ${audit_program} TYPE BIN)
endif()

if(HSTDEV_INSTALL)
  include(cmake/install.cmake)
endif()

if(HSTDEV_BUILD_TESTS OR HSTDEV_BUILD_EXAMPLES OR HSTDEV_BUILD_BENCHMARKS)
  enable_testing()
  include(cmake/programs.cmake)
endif()
if(HSTDEV_BUILD_TESTS)
  add_subdirectory(tests)
endif()
if(HSTDEV_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(HSTDEV_BUILD_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
if(HSTDEV_BUILD_DOCS)
  add_subdirectory(docs)
endif()
