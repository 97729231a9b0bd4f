// The core compiles to PTX at run time, which needs no GPU.

#include <nvrtc.h>

#include <array>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <string>

using Catch::Matchers::ContainsSubstring;

namespace {

const std::string prelude = R"(
  #include <hstdev/hstdev.hpp>
  HSTDEV_DISPATCH((class C), (hstdev::hdc<C>),
    void fill_ones(C& c, hstdev::guarded<C> = {}) { for (auto& x : c) x = 1; })
  struct untagged { int values[2]; };
)";

// The PTX, or the log after an error or a warning.
std::string compile(const std::string& kernel) {
  nvrtcProgram program{};
  REQUIRE(nvrtcCreateProgram(&program, (prelude + kernel).c_str(), "kernel.cu", 0, nullptr,
                             nullptr) == NVRTC_SUCCESS);
  const std::array options{"-std=c++20", "-arch=compute_75", "-I" HSTDEV_INCLUDE_DIR,
                           "-I" CCCL_INCLUDE_DIR};
  const nvrtcResult result = nvrtcCompileProgram(program, options.size(), options.data());

  std::size_t size = 0;
  REQUIRE(nvrtcGetProgramLogSize(program, &size) == NVRTC_SUCCESS);
  const bool silent = result == NVRTC_SUCCESS && size <= 1;
  if (silent) REQUIRE(nvrtcGetPTXSize(program, &size) == NVRTC_SUCCESS);
  std::string text(size, '\0');
  REQUIRE((silent ? nvrtcGetPTX : nvrtcGetProgramLog)(program, text.data()) == NVRTC_SUCCESS);
  REQUIRE(nvrtcDestroyProgram(&program) == NVRTC_SUCCESS);
  return text;
}

}  // namespace

TEST_CASE("dispatch and hstdev_array compile to PTX") {
  const std::string ptx = compile(R"(
    extern "C" __global__ void kernel(int* out) {
      hstdev::hstdev_array a{7, 8, 9};
      auto b = a;
      fill_ones(a);
      b.fill(40);
      a.swap(b);
      const auto [x, y, z] = a;
      const auto next = hstdev::with_hdc<hstdev::HDC::Dev>([&](int n) { return n + b[2]; });
      *out = next(x + y + z) + (b < a);
    })");
  CHECK_THAT(ptx, ContainsSubstring(".entry kernel") && ContainsSubstring(", 122;"));
}

TEST_CASE("invoke and a constant compile to PTX") {
  const std::string ptx = compile(R"(
    HSTDEV_CONSTANT auto steps = hstdev::to_array({40, 70});
    extern "C" __global__ void kernel(int* out) {
      *out = hstdev::invoke([](const int& step) { return step + 3; }, steps[1]);
    })");
  CHECK_THAT(ptx, ContainsSubstring(".entry kernel") && ContainsSubstring(", 73;"));
}

TEST_CASE("a host-only type has no overload") {
  const std::string log = compile(R"(
    __global__ void kernel() { hstdev::hstdev_array<untagged, 1> a; fill_ones(a); })");
  CHECK_THAT(log, ContainsSubstring("no instance of overloaded function \"fill_ones\""));
}
