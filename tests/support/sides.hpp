// Runs one test body on each side that the compiler has.

#ifndef HSTDEV_TESTS_SIDES_HPP
#define HSTDEV_TESTS_SIDES_HPP

#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>
#include <tuple>

// A body is a default-constructible class whose call operator returns what the test checks.
// A test calls require() first: inside an assertion, Catch2 takes a skip for a failure.
struct cpu {
  static void require() {}

  template <class Body>
  static auto run() {
    return Body{}();
  }
};

#ifdef __CUDACC__
#  include <cstdlib>
#  include <string_view>

#  include "gpu_support.hpp"

inline void require_gpu() {
  const std::string reason = why_no_gpu();
  if (reason.empty()) return;
  const char* required = std::getenv("HSTDEV_REQUIRE_GPU");
  if (required != nullptr && std::string_view(required) == "1") FAIL("No GPU: " << reason);
  SKIP("No GPU: " << reason);
}

template <class Body, class Result>
__global__ void run_body(Result* result) {
  *result = Body{}();
}

struct gpu {
  static void require() { require_gpu(); }

  template <class Body>
  static auto run() {
    return result_of(run_body<Body, decltype(Body{}())>);
  }
};

using sides = std::tuple<cpu, gpu>;
#else
using sides = std::tuple<cpu>;
#endif

#endif  // HSTDEV_TESTS_SIDES_HPP
