#!/usr/bin/env bash
# CUDA that is compiled as C++ through Kokkos's scripts. kokkos/ has models of them.
# shellcheck source=tests/audit/integration/harness.sh
source "$(dirname "$0")/harness.sh"

kokkos=$root/tests/audit/integration/kokkos
PATH=$(dirname "$(command -v "${nvcc[0]}")"):$PATH
unset CUDACXX MAKEFLAGS MAKELEVEL CMAKE_CXX_COMPILER_LAUNCHER

cat >library.cpp <<'END'
namespace Kokkos {
bool is_profiling() { return false; }
void tell_profiler(const void*) {}
double* allocate(int) { return nullptr; }
}
END
cat >right.cpp <<'END'
#include <vector>
#include "kokkos.hpp"
struct field {
  double* values = Kokkos::allocate(8);
  double gain = 2;
  double scaled_sum() {
    double* v = values;
    const double copy = gain;
    Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { v[i] *= copy; });
    double sum = 0;
    Kokkos::parallel_reduce(8, KOKKOS_LAMBDA(int i, double& s) { s += v[i] * copy; }, sum);
    return sum;
  }
};
int main(int count, char**) {
  field f;
  std::vector<double> weights(8);
  Kokkos::deep_copy(f.values, weights.data(), 8);
  const double* p = f.values;
  double* out = Kokkos::allocate(8);
  Kokkos::parallel_for(count, KOKKOS_LAMBDA(int i) { out[i] = p[i]; });
  Kokkos::parallel_reduce(count, KOKKOS_LAMBDA(int i, double& s) { s += p[i]; }, weights[0]);
  return f.scaled_sum() > 0;
}
END
sed 's/copy; }/gain; }/; /double copy/d; s/p = f.values/p = weights.data()/' right.cpp >wrong.cpp

finds_all_faults() {
  fails "$@"
  count_is 2 "error: .* through a captured 'this' \[captured-this\]"
  count_is 2 "error: .* reads host memory through 'p' \[host-address\]"
}

test_wrapper() {
  flags=(-std=c++17 -extended-lambda -I"$kokkos" -MD -MT app.o -MF app.d)
  is_silent "$audit" "$kokkos/nvcc_wrapper" "${flags[@]}" -c right.cpp -o app.o
  grep -q kokkos.hpp app.d || fail "the dependencies are missing"
  g++ -c library.cpp
  is_silent "$audit" "$kokkos/nvcc_wrapper" app.o library.o -o app
  exists app
  # As under MPI, where the name of the compiler tells nothing.
  printf '#!/bin/sh\nexec "%s/nvcc_wrapper" "$@"\n' "$kokkos" >mpicxx
  chmod +x mpicxx
  NVCC_WRAPPER_TMPDIR=$PWD finds_all_faults "$audit" --error '*' ./mpicxx "${flags[@]}" -c wrong.cpp -o app.o
  is_gone app.o
}

test_wrapper_behind_ccache() {
  needs ccache
  export CCACHE_DIR=$PWD/cache
  for _ in 1 2; do
    finds_all_faults "$audit" --error '*' ccache "$kokkos/nvcc_wrapper" -std=c++17 -extended-lambda \
      -I"$kokkos" -c wrong.cpp
  done
  passes ccache --print-stats
  count_is 1 '^(direct|preprocessed)_cache_hit.1$'
}

# follow_in_cmake <cmake option>...
follow_in_cmake() {
  cp right.cpp main.cpp
  cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.25)
project(app CXX)
add_subdirectory("$root" hstdev)
if(LAUNCH)
  foreach(rule COMPILE LINK)
    set_property(GLOBAL PROPERTY RULE_LAUNCH_\${rule}
                 "$kokkos/kokkos_launch_compiler $kokkos/nvcc_wrapper \${CMAKE_CXX_COMPILER}")
  endforeach()
endif()
add_library(library library.cpp)
add_executable(app main.cpp)
target_compile_options(app PRIVATE -DKOKKOS_DEPENDENCE -std=c++17 -extended-lambda "-I$kokkos")
target_link_options(app PRIVATE -DKOKKOS_DEPENDENCE)
target_link_libraries(app PRIVATE library)
hstdev_audit(app library ERROR *)
END
  passes cmake -B build -DHSTDEV_AUDIT_EXECUTABLE="$audit" "$@"
  never_says Warning
  passes cmake --build build --target app hstdev-report
  says 'Judged: 2 files with 4 kernels'
  says 'Not judged: 0 files'
  cp wrong.cpp main.cpp
  finds_all_faults cmake --build build
}

test_cmake_with_the_wrapper() { follow_in_cmake -DCMAKE_CXX_COMPILER="$kokkos/nvcc_wrapper"; }
test_cmake_with_the_launcher() { follow_in_cmake -DLAUNCH=ON; }

run_case
