#!/usr/bin/env bash
# hstdev_audit() covers a target however CMake comes by its sources and libraries.
# shellcheck source=tests/audit/integration/harness.sh
source "$(dirname "$0")/harness.sh"

export CUDACXX=${nvcc[0]}
unset MAKEFLAGS MAKELEVEL CMAKE_CXX_COMPILER_LAUNCHER

# configure <cmake> <languages>, with the targets on standard input
configure() {
  cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.25)
project(app $2)
add_subdirectory("$root" hstdev)
$(cat)
END
  passes "$1" -B build -DHSTDEV_AUDIT_EXECUTABLE="$audit" -DCMAKE_CUDA_ARCHITECTURES=80
}

test_links_behind_generator_expressions() {
  echo '__device__ int lane() { return 0; }' >lane.cu
  echo 'int lane(); int main() { return lane(); }' >main.cpp
  configure cmake 'CXX CUDA' <<'END'
add_library(kernels STATIC lane.cu)
add_library(front INTERFACE)
set_property(TARGET front PROPERTY INTERFACE_LINK_LIBRARIES_DIRECT kernels)
set(whole "$<LINK_LIBRARY:WHOLE_ARCHIVE,kernels>")
set(group "$<LINK_GROUP:RESCAN,kernels>")
set(choice "$<IF:$<BOOL:1>,kernels,m>")
set(list "$<$<BOOL:1>:kernels;m>")
set(direct front)
foreach(way whole group choice list direct)
  add_executable(${way} main.cpp)
  target_link_libraries(${way} PRIVATE "${${way}}")
endforeach()
hstdev_audit(ALL_TARGETS)
END
  for way in whole group choice list direct; do
    fails cmake --build build --target $way
    says "host code calls device function 'lane()' [device-call]"
  done
}

test_file_set_of_sources() {
  cmake=${HSTDEV_NEWEST_CMAKE-cmake}
  printf 'cmake_minimum_required(VERSION 4.4)\n' >version.cmake
  "$cmake" -P version.cmake 2>/dev/null || { echo 'skipped: it needs CMake 4.4' && return; }
  configure "$cmake" 'CXX CUDA' <<'END'
add_library(kernels STATIC)
target_sources(kernels PRIVATE FILE_SET SOURCES FILES bad.cu)
hstdev_audit(kernels)
END
  finds_fault "$cmake" --build build
  finds_fault "$cmake" --build build --target hstdev-report
}

test_precompiled_header_and_a_cache_for_every_rule() {
  needs ccache
  export CCACHE_DIR=$PWD/cache
  echo 'extern "C" int cudaFree(void*); inline int release(int* p) { return cudaFree(p); }' >common.hpp
  echo 'int main() { return release(new int); }' >main.cpp
  configure cmake 'CXX CUDA' <<'END'
set_property(GLOBAL PROPERTY RULE_LAUNCH_COMPILE "env CCACHE_NAMESPACE=team ccache")
add_library(app STATIC main.cpp)
target_precompile_headers(app PRIVATE common.hpp)
hstdev_audit(app WARN_ONLY)
END
  passes cmake --build build
  passes cmake --build build --target hstdev-report
  count_is 1 '^wrong-free +0 +1$'
  says 'Not judged: 0 files'
}

test_warning_if_nothing_is_audited() {
  for targets in app ALL_TARGETS; do
    configure cmake CXX <<<"add_executable(app main.cpp)
hstdev_audit($targets)"
    says 'CMake Warning'
    says "hstdev_audit($targets) audits nothing"
  done
}

run_case
