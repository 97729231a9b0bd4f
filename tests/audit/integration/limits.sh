#!/usr/bin/env bash
# Wrong programs of several files that nothing catches. docs/limits.md states each, with its cure.
# shellcheck source=tests/audit/integration/harness.sh
source "$(dirname "$0")/harness.sh"

is_stated() { grep -qF -- "$1" "$root/docs/limits.md" || fail "docs/limits.md does not say: $1"; }
strictly() { "$audit" --error '*' "${nvcc[@]}" "$@"; }

test_class_differs_between_compilers() {
  is_stated 'An inline function or a class differs between g++ and nvcc'
  cat >job.hpp <<'END'
struct job {
#if defined(__CUDACC__) || CURED
  void* stream = nullptr;
#endif
  int ticket = 7;
};
END
  printf '#include "job.hpp"\nint ticket_of(const job* j) { return j->ticket; }\n' >job.cu
  printf '#include "job.hpp"\nint ticket_of(const job*);\nint main() { job j[3]; j[2].ticket = 0; return ticket_of(j) - 7; }\n' >main.cpp
  is_silent strictly -DCURED=0 main.cpp job.cu -o app
  fails ./app
  is_silent strictly -DCURED=1 main.cpp job.cu -o app
  passes ./app
}

test_shared_lambda_in_two_files() {
  # shellcheck disable=SC2016 # the manual's backquotes
  is_stated 'A `__host__ __device__` lambda stands in an inline function or a template of two files'
  host_is_clang && echo 'skipped: it needs GCC 11 or later; this program does not crash with clang' && return
  [[ $("${nvcc[@]}" --version) =~ release\ (12\.|13\.0) ]] || { echo 'skipped: it needs an nvcc before 13.1' && return; }
  cat >twice.hpp <<'END'
template <class F> int call(const F& f) { return f(1); }
// As if call() were too large to be inlined, and twice() were not.
template <class F> inline int apply(const F& f) { int (*volatile far)(const F&) = call; return far(f); }
LINKAGE __attribute__((always_inline)) inline int twice(int k) {
  return apply([=] __host__ __device__(int x) { return 2 * k * x; });
}
END
  printf '#include "twice.hpp"\nint other() { return twice(1); }\n' >other.cu
  printf '#include "twice.hpp"\nint other();\nint main() { return other() == 2 ? twice(0) : 1; }\n' >main.cu
  is_silent strictly -O2 --extended-lambda -DLINKAGE= main.cu other.cu -o app
  fails ./app
  is_silent strictly -O2 --extended-lambda -DLINKAGE=static main.cu other.cu -o app
  passes ./app
}

run_case
