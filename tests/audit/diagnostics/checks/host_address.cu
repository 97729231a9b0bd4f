// Kernels that follow an address of the host. nvcc says nothing of any.
// flags: --extended-lambda --expt-relaxed-constexpr

#include <atomic>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "cases.hpp"

#ifdef FAULTS
// warning: cu:@handed on@: warning: kernel 'first.int const., int..' reads host memory through 'in' \[host-address\]
// warning: cu:@vector@: note: the address is that of the elements of 'values'
// warning: cu:@helper@: note: launched here
// warning: cu:@first@: note: used here
// warning: cu:@local@: warning: kernel 'first.* reads host memory through 'in'
// warning: cu:@declared@: note: the address is that of 'local'
// warning: cu:@output@: warning: kernel 'first.* writes host memory through 'out'
// warning: cu:@static@: warning: kernel 'first
// warning: note: the address is that of 'table'
// warning: cu:@literal@: warning: kernel 'length
// warning: note: the address is that of a string literal
// warning: cu:@string@: warning: kernel 'length
// warning: cu:@malloc@: warning: kernel 'first
// warning: note: the address comes from 'malloc'
// warning: cu:@owner@: warning: kernel 'first
// warning: cu:@either@: warning: kernel 'first
// warning: cu:@by type@: warning: kernel 'first
// warning: cu:@reference@: warning: kernel 'by_reference
// warning: cu:@base@: warning: kernel 'of_base.* through 'cells'
// warning: cu:@returned@: warning: kernel 'of_base.* through 'cells'
// warning: cu:@tuple@: warning: kernel 'of_tuple
// warning: cu:@capture@: warning: kernel 'run.* through 'in'
// warning: cu:@span@: warning: kernel 'of_span
// warning: cu:@iterator@: warning: kernel 'of_iterator
// warning: cu:@shallow@: warning: kernel 'of_copy.* through 'cells'
// warning: cu:@rows@: warning: kernel 'of_rows
// warning: cu:@constant@: warning: kernel 'of_constant.* through 'cells'
// warning: cu:@by name@: warning: kernel 'first.* through 'in'
// warning: cu:@extended@: warning: kernel 'first.* through 'in'
// warning: cu:@guarded@: warning: kernel 'sum.* through 'in'
// warning: cu:@by thread@: warning: kernel 'of_either.* through 'odd'
// warning: cu:@atomic@: warning: kernel 'count.* writes host memory through 'total'
// warning: cu:@counted@: warning: kernel 'first.* through 'in'
// warning: cu:@cached@: warning: kernel 'load_cached.* through 'in'
#endif

struct mesh {
  const int* cells;
  int size;
};
struct named {
  const char* name = "unnamed";
};
struct named_mesh : named, mesh {
  explicit named_mesh(const int* given) : mesh{given, 1} {}
};
__constant__ mesh current;

// clang-format off
__global__ void first(const int* in, int* out) { *out = *in; }  // first
__global__ void length(const char* text, int* out) { while (text[*out] != 0) ++*out; }
__global__ void by_reference(EITHER(const int&, int) in, int* out) { *out = in; }
__global__ void of_base(named_mesh m, int* out) { *out = m.cells[0]; }
__global__ void of_tuple(std::tuple<const int*> in, int* out) { *out = *std::get<0>(in); }
__global__ void of_span(std::span<const int> in, int* out) { for (const int each : in) *out += each; }
__global__ void of_copy(const mesh* m, int* out) { *out = m[blockIdx.x].cells[0]; }
__global__ void of_rows(int* const* rows, int* out) { *out = rows[threadIdx.x][0]; }
__global__ void of_constant(int* out) { *out = *current.cells; }
__global__ void of_either(const int* even, const int* odd, int* out) { *out = *(threadIdx.x % 2 == 0 ? even : odd); }
__global__ void count(int* total) { if (threadIdx.x == 0) atomicAdd(total, answer); }
__global__ void load_cached(const int* in, int* out) { *out = __ldg(in); }
template <class Iterator> __global__ void of_iterator(Iterator in, int* out) { *out = *in; }
template <class F> __global__ void run(F f) { f(); }
// clang-format on

__global__ void sum(const int* in, int rows, int columns, int* out) {
  const int row = static_cast<int>(blockIdx.x);
  const int column = static_cast<int>(threadIdx.x);
  if (row < rows && column < columns) *out += in[(row * columns) + column];
}

void launch(const int* in, int* out) { first<<<1, 1>>>(in, out); }  // helper

bool through_a_helper() {
  const std::vector<int> values(4, answer);  // vector
  int* out = output();
  launch(EITHER(values.data(), on_device(answer)), out);  // handed on
  return has_answer(out);
}

bool of_a_local() {
  int* out = output();
  const int local = answer;                                // declared
  first<<<1, 1>>>(EITHER(&local, on_device(local)), out);  // local
  return has_answer(out);
}

bool as_the_output() {
  int got = 0;
  int* out = EITHER(&got, on_device(got));
  first<<<1, 1>>>(on_device(answer), out);  // output
  return has_answer(out);
}

int table[2] = {0, answer};

bool of_a_static() {
  int* out = output();
  first<<<1, 1>>>(EITHER(table + 1, on_device(table[1])), out);  // static
  return has_answer(out);
}

bool of_a_literal() {
  int* out = output();
  length<<<1, 1>>>(EITHER("letters", *on_device("letters")), out);  // literal
  return has_answer(out);
}

bool of_a_string(const std::string& text) {
  int* out = output();
  char* copy = nullptr;
  cudaMalloc(&copy, text.size() + 1);
  cudaMemcpy(copy, text.c_str(), text.size() + 1, cudaMemcpyHostToDevice);
  length<<<1, 1>>>(EITHER(text.c_str(), copy), out);  // string
  return has_answer(out);
}

bool from_malloc() {
  int* out = output();
  auto* block = static_cast<int*>(std::malloc(sizeof(int)));
  if (block == nullptr) std::abort();
  *block = answer;
  for (int round = 0; round < 3; ++round) {
    first<<<1, 1>>>(EITHER(block, on_device(*block)), out);  // malloc
  }
  std::free(block);
  return has_answer(out);
}

bool of_an_owner() {
  int* out = output();
  const auto owner = std::make_unique<int>(answer);
  first<<<1, 1>>>(EITHER(owner.get(), on_device(*owner)), out);  // owner
  return has_answer(out);
}

bool of_one_of_two(bool is_small) {
  int* out = output();
  int small = answer;
  const int* chosen = is_small ? &small : new int(answer);
  first<<<1, 1>>>(EITHER(chosen, on_device(*chosen)), out);  // either
  return has_answer(out);
}

struct series {
  std::vector<int> values{answer};

  bool from_another_file() const {
    int* out = output();
    first<<<1, 1>>>(EITHER(&values.front(), on_device(values.front())), out);  // by type
    return has_answer(out);
  }
};

bool in_a_reference() {
  int* out = output();
  const int local = answer;
  by_reference<<<1, 1>>>(local, out);  // reference
  return has_answer(out);
}

bool in_a_base() {
  int* out = output();
  const int local = answer;
  const named_mesh made(EITHER(&local, on_device(local)));
  of_base<<<1, 1>>>(made, out);  // base
  return has_answer(out);
}

struct holder {
  explicit holder(const int* cells) : held(cells) {}
  holder(const holder& other) : held(other.held.cells) {}
  named_mesh held;
};

holder hold(const int* cells) {
  holder result(cells);
  result.held.size = 1;
  return result;
}

bool in_a_result() {
  int* out = output();
  const int local = answer;
  of_base<<<1, 1>>>(hold(EITHER(&local, on_device(local))).held, out);  // returned
  return has_answer(out);
}

bool in_a_tuple() {
  int* out = output();
  const int local = answer;
  const std::tuple<const int*> one(EITHER(&local, on_device(local)));
  of_tuple<<<1, 1>>>(one, out);  // tuple
  return has_answer(out);
}

bool in_a_capture() {
  int* out = output();
  const int local = answer;
  const int* in = EITHER(&local, on_device(local));
  run<<<1, 1>>>([=] __host__ __device__ { *out = *in; });  // capture
  return has_answer(out);
}

bool in_a_span() {
  int* out = output();
  const std::vector<int> values{answer};
  const std::span<const int> all(EITHER(values.data(), on_device(answer)), 1);
  of_span<<<1, 1>>>(all, out);  // span
  return has_answer(out);
}

bool in_an_iterator() {
  int* out = output();
  std::vector<int> values;
  values.push_back(answer);
  of_iterator<<<1, 1>>>(EITHER(values.begin(), on_device(answer)), out);  // iterator
  return has_answer(out);
}

bool in_a_copied_struct() {
  int* out = output();
  const int local = answer;
  const mesh shallow{EITHER(&local, on_device(local)), 1};
  of_copy<<<1, 1>>>(on_device(shallow), out);  // shallow
  return has_answer(out);
}

bool in_a_copied_array() {
  int* out = output();
  int* rows[3];
  for (int*& row : rows) row = EITHER(new int(answer), on_device(answer));
  of_rows<<<1, 3>>>(*on_device(rows), out);  // rows
  return has_answer(out);
}

bool in_a_constant() {
  int* out = output();
  const mesh wanted{EITHER(&table[1], on_device(answer)), 1};
  cudaMemcpyToSymbol(current, &wanted, sizeof wanted);
  of_constant<<<1, 1>>>(out);  // constant
  return has_answer(out);
}

bool launched_by_name() {
  int* out = output();
  const int local = answer;
  const int* in = EITHER(&local, on_device(local));
  void* arguments[] = {static_cast<void*>(&in), static_cast<void*>(&out)};
  cudaLaunchKernel(reinterpret_cast<void*>(first), 1, 1, arguments, 0, nullptr);  // by name
  return has_answer(out);
}

bool launched_with_attributes() {
  int* out = output();
  const int local = answer;
  cudaLaunchConfig_t one_thread{};
  one_thread.gridDim = one_thread.blockDim = 1;
  cudaLaunchKernelEx(&one_thread, first, EITHER(&local, on_device(local)), out);  // extended
  return has_answer(out);
}

// Its branches only ask whether there is work, and which size of block suits it.
void sum_up(const int* in, int count, int* out) {
  if (count == 0) return;
  if (count % 2 == 0) {
    sum<<<count / 2, 2>>>(in, count / 2, 2, out);
  } else {
    sum<<<count, 1>>>(in, count, 1, out);
  }
}

bool behind_tests_of_size(int count) {
  int* out = output();
  const int local = answer;
  sum_up(EITHER(&local, on_device(local)), count, out);  // guarded
  return has_answer(out);
}

bool in_some_threads() {
  int* out = output();
  const int local = answer;
  of_either<<<1, 2>>>(on_device(local), EITHER(&local, on_device(local)), out);  // by thread
  return has_answer(out);
}

bool in_an_atomic_operation() {
  int got = 0;
  int* total = EITHER(&got, on_device(got));
  count<<<1, 2>>>(total);  // atomic
  return has_answer(total);
}

bool beside_an_atomic_counter() {
  int* out = output();
  const int local = answer;
  struct {
    int id;
    std::atomic<int> users;
    const int* data;
  } shared{0, 0, EITHER(&local, on_device(local))};
  ++shared.users;
  first<<<1, 1>>>(shared.data, out);  // counted
  return has_answer(out);
}

bool in_assembly() {
  int* out = output();
  const int local = answer;
  load_cached<<<1, 1>>>(EITHER(&local, on_device(local)), out);  // cached
  return has_answer(out);
}

int main() {
  return run_cases({through_a_helper,
                    of_a_local,
                    as_the_output,
                    of_a_static,
                    of_a_literal,
                    [] { return of_a_string("letters"); },
                    from_malloc,
                    of_an_owner,
                    [] { return of_one_of_two(getpid() % 2 == 0); },
                    [] { return series().from_another_file(); },
                    in_a_reference,
                    in_a_base,
                    in_a_result,
                    in_a_tuple,
                    in_a_capture,
                    in_a_span,
                    in_an_iterator,
                    in_a_copied_struct,
                    in_a_copied_array,
                    in_a_constant,
                    launched_by_name,
                    launched_with_attributes,
                    [] { return behind_tests_of_size(getpid() > 0 ? 1 : 0); },
                    in_some_threads,
                    in_an_atomic_operation,
                    beside_an_atomic_counter,
                    in_assembly});
}
