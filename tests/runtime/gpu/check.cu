// check and cuda_error. These need the runtime, but no GPU.

#include <hstdev/check.hpp>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using Catch::Matchers::ContainsSubstring;

TEST_CASE("check throws the code with its name and text and the caller's place") {
  CHECK_NOTHROW(hstdev::check(cudaSuccess));
  const int line = __LINE__ + 2;
  try {
    hstdev::check(cudaErrorMemoryAllocation);
    FAIL("check returned");
  } catch (const hstdev::cuda_error& error) {
    CHECK(error.code() == cudaErrorMemoryAllocation);
    CHECK(error.what() ==
          (__FILE__ ":") + std::to_string(line) + ": cudaErrorMemoryAllocation: out of memory");
  }
}

TEST_CASE("check names both versions for a driver that is too old") {
  int driver = 0;
  REQUIRE(cudaDriverGetVersion(&driver) == cudaSuccess);
  const std::string needed =
      "needs a driver for CUDA " + std::to_string(CUDART_VERSION / 1000) + " or later";
  const std::string found = driver == 0
                                ? "none is installed"
                                : "this one is for CUDA " + std::to_string(driver / 1000) + ".";
  CHECK_THROWS_WITH(hstdev::check(cudaErrorInsufficientDriver),
                    ContainsSubstring(needed) && ContainsSubstring(found));
}
