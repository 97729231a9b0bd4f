#!/usr/bin/env bash
# Pointers that go through several files, and through C and C++ files.
# shellcheck source=tests/audit/integration/harness.sh
source "$(dirname "$0")/harness.sh"

toolkit_flag() { "${nvcc[@]}" --dryrun main.cpp 2>&1 | grep -o -- "-$1/[^\"]*" | "$2" -1; }
cxx=(g++) cc=(gcc)
if [[ ${nvcc[*]} =~ (clang)\+\+([-0-9]*) ]]; then
  cxx=("${BASH_REMATCH[0]}") cc=("clang${BASH_REMATCH[2]}")
fi
cxx+=("$(toolkit_flag I head)") cc+=("$(toolkit_flag I head)")

cat >memory.c <<'END'
#include <cuda_runtime.h>
#include <stdlib.h>
float* make(void) {
#ifdef WRONG
  return malloc(sizeof(float));
#else
  void* made = NULL;
  cudaMalloc(&made, sizeof(float));
  return made;
#endif
}
END
cat >kernels.cu <<'END'
__global__ void clear(float* x) { *x = 0; }
void launch(float* x) { clear<<<1, 1>>>(x); }
END
cat >app.cpp <<'END'
extern "C" float* make();
void launch(float*);
int main() {
  launch(make());
}
END
cat >reads.cpp <<'END'
#include <cuda_runtime.h>
int main() {
  int* total = nullptr;
  cudaMalloc(&total, sizeof(int));
  return *total;
}
END
objects=(app.o memory.o kernels.o)
wrong_launch="kernel 'clear(float*)' writes host memory through 'x' [host-address]"
wrong_read='reads.cpp:5: error: host code reads device memory [device-address]'

compile_all() {
  is_silent "$audit" "${cc[@]}" "$@" -c memory.c
  is_silent "$audit" "${cxx[@]}" -c app.cpp
  is_silent audited -c kernels.cu
}
link() { "$audit" --error host-address "$@" "${nvcc[@]}" "${objects[@]}" -o app; }

test_pointer_through_three_files() {
  compile_all
  is_silent link
  compile_all -DWRONG
  fails link
  says_once "app.cpp:4: error: $wrong_launch"
  says "memory.c:5: note: the address comes from 'malloc'"
  says 'kernels.cu:2: note: '
  says 'kernels.cu:1: note: used here'
  is_gone app
}

test_host_files_by_nvcc() {
  passes audited -DWRONG app.cpp memory.c kernels.cu -o app
  says_once "$wrong_launch"
  is_silent audited -DWRONG -c app.cpp memory.c kernels.cu
  fails link
  says_once "$wrong_launch"
}

test_fault_within_a_host_file() {
  mkdir out
  for flags in -O0 '-O2 -g -fPIC -Wall -Werror -MD'; do
    read -ra flags <<<"$flags"
    fails "$audit" "${cxx[@]}" "${flags[@]}" -c reads.cpp -o out/other.o
    says_once "$wrong_read"
    is_gone out/other.o
  done
}

test_printed_once() {
  passes "$audit" --warn-only "${cxx[@]}" -c reads.cpp
  says_once 'reads.cpp:5: warning: '
  is_silent audited reads.o -o app
  passes "$audit" --report .
  says_once 'reads.cpp:5: warning: '
}

test_suppressions_at_the_link() {
  compile_all -DWRONG
  is_silent link --allow launch
  fails link
  says '[host-address]'
  fails "$audit" --report . --sarif found.sarif
  grep -q '"ruleId": *"host-address"' found.sarif || fail "the SARIF file lacks the finding"
  passes "$audit" --report . --write-baseline known
  count_is 1 '^app.cpp.host-address' known
  is_silent link --baseline known
  sed -i '4i // hstdev-allow(host-address): it runs on Grace' app.cpp
  compile_all -DWRONG
  is_silent link
}

test_object_without_a_summary() {
  compile_all
  "${cc[@]}" -DWRONG -c memory.c
  is_silent link
  passes "$audit" --report .
  says 'memory.o: it was compiled without the audit'
}

test_gcc_and_clang_in_one_link() {
  needs clang++-19
  local other=clang++-19
  if host_is_clang; then other=g++; fi
  echo 'int version() { return 1; }' >first.cpp
  is_silent "$audit" $other -c first.cpp
  objects=(first.o "${objects[@]}")
  compile_all
  is_silent link
  passes "$audit" --report .
  says 'first.cpp: the link cannot follow its pointers'
  compile_all -DWRONG
  fails link
  says_once "$wrong_launch"
}

test_unreadable_host_file() {
  compile_all
  write_meddler 'find . -name host.dump -exec truncate --size=99 {} +'
  is_silent "$audit" ./meddler "${cc[@]}" -DWRONG -c memory.c
  is_silent link
  passes "$audit" --report .
  says 'memory.c: cannot read'
}

test_shared_library() {
  cat >library.cu <<'END'
#include "kernels.cu"
float* shared;
void forget() { shared = new float; }
void run() { launch(shared); }
END
  is_silent audited -Xcompiler=-fPIC -shared library.cu -o library.so
  echo 'void wrong() { forget(); run(); }' >>library.cu
  passes audited -Xcompiler=-fPIC -shared library.cu -o library.so
  says_once "$wrong_launch"
}

test_host_file_through_ccache() {
  needs ccache
  export CCACHE_DIR=$PWD/cache
  unset CCACHE_BASEDIR
  for _ in miss hit; do
    fails "$audit" ccache "${cxx[@]}" -c reads.cpp
    says_once "$wrong_read"
    compile_all
    is_silent "$audit" ccache "${cc[@]}" -DWRONG -c memory.c
    fails link
    says_once "$wrong_launch"
  done
  ccache --print-stats >log
  says $'direct_cache_hit\t2'
}

test_captured_this_in_managed_memory() {
  cat >film.hpp <<'END'
struct film { int gain; void develop(int* out); };
END
  cat >film.cu <<'END'
#include "film.hpp"
template <class F> __global__ void run(F f) { f(); }
void film::develop(int* out) { run<<<1, 1>>>([=, this] __device__ { *out = gain; }); }
END
  cat >owner.cpp <<'END'
#include <cuda_runtime.h>
#include "film.hpp"
struct resource {
  resource();
  virtual void* allocate() { void* made; cudaMallocManaged(&made, sizeof(film)); return made; }
} managed;
resource::resource() {}
void render() {
  resource* any = &managed;
  auto* it = static_cast<film*>(any->allocate());
  it->develop(&it->gain);
}
END
  passes audited -std=c++20 --extended-lambda -c film.cu
  says_once '[captured-this]'
  is_silent "$audit" "${cxx[@]}" -c owner.cpp
  passes audited main.cpp owner.o film.o -o app
  says 'film.cu:3: note: the warning here does not hold'
  passes "$audit" --report .
  never_says '[captured-this]'
}

test_many_faults_in_one_function() {
  {
    echo '__global__ void clear(float* x) { *x = 0; }'
    echo 'void all() {'
    for _ in $(seq 2000); do echo 'clear<<<1, 1>>>(new float);'; done
    echo '}'
  } >many.cu
  passes audited -c many.cu
  count_is 2000 '\[host-address\]'
}

# Release 0.3 has written this baseline for these sources.
test_baseline_of_an_earlier_release() {
  cp "$root"/tests/audit/integration/stored/* .
  passes "$audit" --warn-only "${nvcc[@]}" -std=c++17 --extended-lambda -c faults.cu
  count_is "$(($(wc -l <baseline) - 1))" '^faults.cu:.*\]$'
  is_silent "$audit" --baseline baseline "${nvcc[@]}" -std=c++17 --extended-lambda -c faults.cu
}

run_case
