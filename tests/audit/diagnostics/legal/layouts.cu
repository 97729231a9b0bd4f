// Types that differ between the passes and do no harm, and types that are hard to lay out. All pass
// on a GPU.

#include <cuda_fp16.h>

#include <cuda/std/array>
#include <cuda/std/tuple>

#include "../checks/cases.hpp"

#if defined(__CUDA_ARCH__)
#  define BY_PASS(host, device) device
#else
#  define BY_PASS(host, device) host
#endif

// clang-format off
struct scratch { BY_PASS(double lanes[8], float lanes[2]); int ticket; };
struct with_a_tail { int ticket = answer; BY_PASS(long debug = 0;, ) };
struct with_an_owner { BY_PASS(long double* host_owner, void* owner) = nullptr; int ticket = answer; };
struct unused_part { int ticket = answer; scratch* spare = nullptr; scratch last{}; };
struct fewer_lanes { int ticket = answer; int lanes[BY_PASS(4, 2)]{}; };

struct empty {};
struct with_tail_padding { long wide = 0; private: [[maybe_unused]] char narrow_ = 0; };
struct virtual_one { __host__ __device__ virtual void f() {} short id = 0; };
struct alignas(32) over_aligned { char c = 0; };
enum class small : char { one };
enum plain { zero = 0, large = 1 << 20 };
using wide_int __attribute__((aligned(16))) = int;
#pragma pack(push, 2)
struct half_packed { char c; long l; };
#pragma pack(pop)
// clang-format on

// Its last member has it compared.
struct intricate : empty, with_tail_padding, virtual_one {
  char after_base = 0;
  unsigned a : 3 = 0, : 0, b : 30 = 0;
  unsigned long c : 40 = 0;
  empty none;
  [[no_unique_address]] empty shares;
  small e{};
  plain f{};
  over_aligned g;
  char h = 0;
  wide_int i = 0;
  half_packed j{};
  float3 k{};
  float4 l{};
  uchar2 m{};
  dim3 n;
  __half o{};
  union {
    short p;
    double q = 0;
  };
  bool r[3][3]{};
  int intricate::* s = nullptr;
  void (intricate::*t)() = nullptr;
  cuda::std::tuple<char, empty, long, char> u;
  cuda::std::array<short, 3> v{};
  int ticket = answer;
  BY_PASS(long debug = 0;, )
};

struct with_a_wide_integer {
  char c = 0;
  __int128 wide = 0;
  int ticket = answer;
  BY_PASS(long debug = 0;, )
};

template <class T>
// NOLINTNEXTLINE(performance-unnecessary-value-param): a reference would be the host's
__global__ void read(T given, int* out) {
  *out = given.ticket;
}

template <class T>
bool by_value() {
  int* out = output();
  read<<<1, 1>>>(T{}, out);
  return has_answer(out);
}

__device__ scratch on_device_alone;

__global__ void fill(scratch* all) { all[1].ticket = on_device_alone.ticket = answer; }
__global__ void read_second(const scratch* all, int* out) { *out = all[1].ticket; }

bool never_crossing() {
  int* out = output();
  scratch* all = nullptr;
  cudaMalloc(&all, 2 * sizeof(scratch));
  fill<<<1, 1>>>(all);
  read_second<<<1, 1>>>(all, out);
  return has_answer(out);
}

template <class F>
__global__ void run(F f, int* out) {
  *out = f();
}

bool with_listed_captures() {
  int* out = output();
  int high = answer + 1;
  int low = 1;
  run<<<1, 1>>>([high, low] __host__ __device__ { return BY_PASS(-low + high, high - low); }, out);
  run<<<1, 1>>>([first = high, second = low] __device__ { return first - second; }, out);
  return has_answer(out);
}

int main() {
  return run_cases({by_value<with_a_tail>, by_value<with_an_owner>, by_value<unused_part>,
                    by_value<fewer_lanes>, by_value<intricate>, by_value<with_a_wide_integer>,
                    never_crossing, with_listed_captures});
}
