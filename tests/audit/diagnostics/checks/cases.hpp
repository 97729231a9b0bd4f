// For files with many faults, each beside its cure. Built without FAULTS, all cases pass on a GPU.
// With it each fails, unless the GPU can read the host's own memory.

#ifndef HSTDEV_TESTS_AUDIT_CASES_HPP
#define HSTDEV_TESTS_AUDIT_CASES_HPP

#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <initializer_list>

#if defined(FAULTS)
#  define EITHER(wrong, right) wrong
#else
#  define EITHER(wrong, right) right
#endif

#define COMMA ,

inline constexpr int answer = 7;

template <class T>
T* on_device(const T& value) {
  T* copy = nullptr;
  cudaMalloc(&copy, sizeof value);
  cudaMemcpy(static_cast<void*>(copy), static_cast<const void*>(&value), sizeof value,
             cudaMemcpyHostToDevice);
  return copy;
}

inline int* output() { return on_device(0); }

inline bool has_answer(const int* out) {
  int got = 0;
  return cudaMemcpy(&got, out, sizeof got, cudaMemcpyDefault) == cudaSuccess && got == answer;
}

// A fault ends its process, spoils its context or hangs, so each case has its own and a time limit.
inline int run_cases(std::initializer_list<bool (*)()> cases) {
  int failures = 0;
  for (const auto each : cases) {
    if (fork() == 0) {
      constexpr unsigned seconds = 30;
      alarm(seconds);
      _exit(each() ? 0 : 1);
    }
    int status = 0;
    wait(&status);
    std::fputs(status == 0 ? "passes " : "fails ", stderr);
    failures += status == 0 ? 0 : 1;
  }
  return failures;
}

#endif  // HSTDEV_TESTS_AUDIT_CASES_HPP
