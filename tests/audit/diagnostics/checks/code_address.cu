// Functions and virtual tables whose addresses are taken on one side and used on the other.
// flags: --extended-lambda

#include <new>
#include <vector>

#include "cases.hpp"

#ifdef FAULTS
// error: cu:@pointer@: error: kernel 'call.* calls a function at its address on the host through 'f' \[code-address\]
// error: note: the address is that of 'seven..'
// error: cu:@table@: error: kernel 'call.* calls a function at its address on the host
// error: cu:@capture@: error: kernel 'run<.* calls a function at its address on the host through 'f'
// error: cu:@fetched@: error: host code calls a function at its address on the device
// error: cu:@copied@: error: kernel 'ask.* uses the host's virtual table through 'of'
// error: cu:@made@: note: the host has made the object
// error: cu:@many@: error: kernel 'ask.* uses the host's virtual table
// error: cu:@pinned@: error: kernel 'ask.* uses the host's virtual table
// error: cu:@by value@: error: kernel 'ask_copy.* uses the host's virtual table
// error: cu:@virtual base@: error: kernel 'read_base.* uses the host's virtual table
// error: cu:@copied back@: error: host code uses the device's virtual table
#endif

using function = int (*)();
__host__ __device__ int seven() { return answer; }
__host__ __device__ int also_seven() { return answer; }
__device__ function seven_on_device = seven;

struct shape {
  __host__ __device__ virtual int corners() const { return 0; }
};
struct heptagon final : shape {
  __host__ __device__ int corners() const override { return answer; }
};
struct root {
  int value = answer;
};
struct branch : EITHER(virtual, ) root {};

// clang-format off
__global__ void call(function f, int* out) { *out = f(); }
__global__ void make(heptagon* at) { new (at) heptagon; }
__global__ void ask(const shape* of, int* out) { *out = of->corners(); }
__device__ int corners_of(const shape& of) { return of.corners(); }
// NOLINTNEXTLINE(performance-unnecessary-value-param): a reference would be the host's
__global__ void ask_copy(heptagon given, int* out) { *out = corners_of(EITHER(given, heptagon(given))); }
__global__ void read_base(const branch* of, int* out) { *out = of->value; }
template <class F> __global__ void run(F f) { f(); }
// clang-format on

function from_the_device() {
  function fetched = nullptr;
  cudaMemcpyFromSymbol(static_cast<void*>(&fetched), seven_on_device, sizeof fetched);
  return fetched;
}

bool as_an_argument() {
  int* out = output();
  call<<<1, 1>>>(EITHER(seven, from_the_device()), out);  // pointer
  return has_answer(out);
}

bool from_a_table() {
  static const function table[] = {seven, also_seven};
  int* out = output();
  const function chosen = table[getpid() % 2];
  call<<<1, 1>>>(EITHER(chosen, chosen == nullptr ? nullptr : from_the_device()), out);  // table
  return has_answer(out);
}

bool in_a_capture() {
  int* out = output();
  function f = EITHER(seven, from_the_device());
  run<<<1, 1>>>([=] __device__ { *out = f(); });  // capture
  return has_answer(out);
}

bool called_on_the_host() {
  const function f = EITHER(from_the_device(), seven);
  return f() == answer;  // fetched
}

bool of_a_copy() {
  int* out = output();
  heptagon local;  // made
  heptagon* copy = on_device(local);
  EITHER(, make<<<1 COMMA 1>>>(copy));
  ask<<<1, 1>>>(copy, out);  // copied
  return has_answer(out);
}

bool of_copied_elements() {
  int* out = output();
  const std::vector<heptagon> all(2);
  heptagon* copies = nullptr;
  cudaMalloc(&copies, 2 * sizeof(heptagon));
  cudaMemcpy(copies, all.data(), 2 * sizeof(heptagon), cudaMemcpyHostToDevice);
  EITHER(, make<<<1 COMMA 1>>>(copies + 1));
  ask<<<1, 1>>>(copies + 1, out);  // many
  return has_answer(out);
}

bool in_pinned_memory() {
  int* out = output();
  heptagon* pinned = nullptr;
  cudaMallocHost(&pinned, sizeof(heptagon));
  EITHER(new (pinned) heptagon, make<<<1 COMMA 1>>>(pinned));
  ask<<<1, 1>>>(pinned, out);  // pinned
  return has_answer(out);
}

bool of_a_parameter(const heptagon& from_elsewhere) {
  int* out = output();
  ask_copy<<<1, 1>>>(from_elsewhere, out);  // by value
  return has_answer(out);
}

bool of_a_virtual_base() {
  int* out = output();
  read_base<<<1, 1>>>(on_device(branch()), out);  // virtual base
  return has_answer(out);
}

bool made_by_a_kernel() {
  heptagon* made = nullptr;
  cudaMallocHost(&made, sizeof(heptagon));
  EITHER(make<<<1 COMMA 1>>>(made), new (made) heptagon);
  cudaDeviceSynchronize();
  const shape* any = made;
  return any->corners() == answer;  // copied back
}

int main() {
  return run_cases({as_an_argument, from_a_table, in_a_capture, called_on_the_host, of_a_copy,
                    of_copied_elements, in_pinned_memory, [] { return of_a_parameter({}); },
                    of_a_virtual_base, made_by_a_kernel});
}
