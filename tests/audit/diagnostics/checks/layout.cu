// Types that the sides lay out differently, and that cross between them.
// flags: --extended-lambda -diag-suppress=20208

#include "cases.hpp"

#ifdef FAULTS
// error: cu:@ticket@: error: the sides lay out 'job' differently: 'ticket' is at offset 8 on the host and 0 on the device \[layout\]
// error: note: only the host has 'started'
// error: note: it crosses in parameter 'given' of kernel 'read<job>
// error: cu:@by value@: note: launched from 'by_value<job>
// error: 'swapped' differently: 'ticket' is at offset 4 on the host and 0 on the device
// error: 'in_padding' differently: 'ticket' is at offset 9 on the host and 8 on the device
// error: 'after_wide' differently: 'ticket' is at offset 8 on the host and 4 on the device
// error: 'after_toolkit' differently: 'ticket' is at offset 28 on the host and 24 on the device
// error: 'sized' differently: 'ticket' is at offset 12 on the host and 8 on the device
// error: 'derived' differently: 'ticket' is at offset 8 on the host and 4 on the device
// error: 'packed' differently: 'ticket' is at offset 1 on the host and 4 on the device
// error: 'aligned' differently: 'ticket' is at offset 16 on the host and 4 on the device
// error: 'bits' differently: 'ticket' is at bit 3 on the host and 5 on the device
// error: 'typed' differently: 'ticket', at offset 0, has 4 bytes on the host and 8 on the device
// error: 'precise' differently: 'ticket', at offset 0, has 16 bytes on the host and 8 on the device
// error: 'listed' differently: each element of 'tickets' has 4 bytes on the host and 8 on the device
// error: 'longer' differently: 'ticket' is at offset 4 on the device, and the host lacks it
// error: 'element' differently: it has 8 bytes on the host and 4 on the device
// error: 'leaf' differently: 'ticket' is at offset 4 on the host and 0 on the device
// error: 'settings' differently: 'ticket' is at offset 4 on the host and 0 on the device
// error: note: it crosses in device variable 'current'
// error: lay out parameter 'number' differently: it has 4 bytes on the host and 8 on the device
// error: lay out what parameter 'numbers' points to differently: it has 16 bytes on the host and 8
// error: the captures of a lambda differently: 'high' is at offset 4 on the host and 0 on the device
#endif

#if defined(FAULTS) && !defined(__CUDA_ARCH__)
#  define BY_PASS(host, device) host
#else
#  define BY_PASS(host, device) device
#endif

constexpr int lanes() { return BY_PASS(3, 2); }
template <class>
struct tuning {
  static constexpr int width = lanes();
};
using real = BY_PASS(float, double);
using precise_real = EITHER(long double, double);

struct job {
#if defined(FAULTS) && !defined(__CUDA_ARCH__)
  long started = 0;
#endif
  int ticket = answer;  // ticket
};

// clang-format off
struct swapped { BY_PASS(int other = 0; int ticket = answer, int ticket = answer; int other = 0); };
struct in_padding { double first = 0; BY_PASS(char flag = 0;, ) unsigned char ticket = answer; };
struct after_wide { wchar_t mark = 0; BY_PASS(int spare = 0;, ) int ticket = answer; };
struct after_toolkit { cudaExtent extent{}; BY_PASS(int spare = 0;, ) int ticket = answer; };
struct sized { int slots[tuning<int>::width]{}; int ticket = answer; double last = 0; };
struct base { int id = 0; BY_PASS(int debug = 0;, ) };
struct derived : base { int ticket = answer; };
struct BY_PASS(__attribute__((packed)), ) packed { char tag = 0; int ticket = answer; };
struct aligned { int id = 0; alignas(BY_PASS(16, 4)) int ticket = answer; };
struct bits { unsigned low : BY_PASS(3, 5) = 0; unsigned ticket : 4 = answer; };
struct typed { real ticket = answer; };
struct precise { precise_real ticket = answer; };
struct listed { real tickets[2]{answer, answer}; };
struct longer { int id = 0; BY_PASS(, int ticket = answer;) };
struct element { int ticket = answer; BY_PASS(int spare = 0;, ) };
struct leaf { BY_PASS(int spare = 0;, ) int ticket = answer; };
struct tree { const leaf* top; };
struct settings { BY_PASS(int spare;, ) int ticket; };
__constant__ settings current;

template <class T> __global__ void read(T given, int* out) { *out = static_cast<int>(given.ticket); }
__global__ void read_added([[maybe_unused]] longer given, [[maybe_unused]] int* out) { BY_PASS(, *out = given.ticket); }
__global__ void read_list(listed given, int* out) { *out = static_cast<int>(given.tickets[0]); }
__global__ void read_second(const element* all, int* out) { *out = all[1].ticket; }
__global__ void read_top(tree given, int* out) { *out = given.top->ticket; }
__global__ void read_current(int* out) { *out = current.ticket; }
__global__ void convert(real number, int* out) { *out = static_cast<int>(number); }
template <class T> __global__ void convert_first(const T* numbers, int* out) { *out = static_cast<int>(*numbers); }
template <class F> __global__ void run(F f, int* out) { *out = f(); }
// clang-format on

template <class T>
bool by_value() {
  int* out = output();
  read<<<1, 1>>>(T{}, out);  // by value
  return has_answer(out);
}

bool with_a_member_for_the_device() {
  int* out = output();
  const longer pair[2]{};
  read_added<<<1, 1>>>(pair[0], out);
  return has_answer(out);
}

bool in_a_list() {
  int* out = output();
  read_list<<<1, 1>>>({}, out);
  return has_answer(out);
}

bool in_an_array() {
  int* out = output();
  const element pair[2]{};
  read_second<<<1, 1>>>(*on_device(pair), out);
  return has_answer(out);
}

bool behind_a_member() {
  int* out = output();
  read_top<<<1, 1>>>({on_device(leaf{})}, out);
  return has_answer(out);
}

bool in_a_variable() {
  int* out = output();
  settings wanted{};
  wanted.ticket = answer;
  cudaMemcpyToSymbol(current, &wanted, sizeof wanted);
  read_current<<<1, 1>>>(out);
  return has_answer(out);
}

bool as_a_parameter() {
  int* out = output();
  convert<<<1, 1>>>(answer, out);
  return has_answer(out);
}

bool behind_a_parameter() {
  int* out = output();
  convert_first<<<1, 1>>>(on_device<precise_real>(answer), out);
  return has_answer(out);
}

bool in_the_order_of_captures() {
  int* out = output();
  int high = answer + 1;
  int low = 1;
  run<<<1, 1>>>([=] __host__ __device__ { return BY_PASS(-low + high, high - low); }, out);
  return has_answer(out);
}

int main() {
  return run_cases({by_value<job>,
                    by_value<swapped>,
                    by_value<in_padding>,
                    by_value<after_wide>,
                    by_value<after_toolkit>,
                    by_value<sized>,
                    by_value<derived>,
                    by_value<packed>,
                    by_value<aligned>,
                    by_value<bits>,
                    by_value<typed>,
                    by_value<precise>,
                    with_a_member_for_the_device,
                    in_a_list,
                    in_an_array,
                    behind_a_member,
                    in_a_variable,
                    as_a_parameter,
                    behind_a_parameter,
                    in_the_order_of_captures});
}
