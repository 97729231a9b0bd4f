// Correct programs in which an address of one side comes near the other. All pass on a GPU.

#include <atomic>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <memory>
#include <new>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

#include "../checks/cases.hpp"

struct dual {
  const int* host;
  const int* device;
};
struct left {
  const int* data;
};
struct right {
  const int* data;
};
struct both : left, right {};

// clang-format off
__global__ void first(const int* in, int* out) { *out = *in; }
__global__ void of_device_half(dual in, int* out) { *out = *in.device; }
__global__ void of_copy(const dual* in, int* out) { *out = *in->device; }
__global__ void of_right(both in, int* out) { *out = *in.right::data; }
__global__ void of_second(std::tuple<const int*, const int*> in, int* out) { auto copy = in; *out = *std::get<1>(copy); }
__global__ void of_row(const int* const* rows, int* out) { *out = *rows[1]; }
__global__ void only_compare(const int* a, const int* b, int* out) { *out = a == b ? 0 : answer; }
__global__ void replace(dual* in, const int* by) { in->device = by; }
__global__ void replace_own(const int* in, const int* by, int* out) { in = by; *out = *in; }
__global__ void if_asked(const int* in, bool asked, int* out) { *out = asked && threadIdx.x < 1 ? *in : answer; }
__global__ void of_either(const int* a, const int* b, bool first, int* out) { *out = *(first ? a : b); }
__global__ void rebase(const int* host_item, const int* host_base, const int* base, int* out) { *out = base[host_item - host_base]; }
template <class F> __global__ void run(F f) { f(); }
// clang-format on

// The audit cannot know these.
bool yes() { return getpid() > 0; }
bool no() { return getpid() < 0; }

bool passes(const int* in) {
  int* out = output();
  first<<<1, 1>>>(in, out);
  return has_answer(out);
}

bool registered() {
  std::vector<int> values(1024, answer);
  cudaHostRegister(values.data(), values.size() * sizeof(int), cudaHostRegisterDefault);
  const std::vector<int> moved = std::move(values);
  return passes(moved.data());
}

int table[1024] = {answer};
void pin_table() { cudaHostRegister(table, sizeof table, cudaHostRegisterDefault); }
bool registered_earlier() { return passes(table); }

bool registered_out_of_sight() {
  static cudaError_t (*volatile pin)(void*, std::size_t, unsigned) = cudaHostRegister;
  const auto block = std::make_unique<int[]>(1024);
  block[0] = answer;
  pin(block.get(), 1024 * sizeof(int), cudaHostRegisterDefault);
  return passes(block.get());
}

template <class T>
struct pinning {
  using value_type = T;
  T* allocate(std::size_t count) {
    T* block = nullptr;
    cudaMallocHost(&block, count * sizeof(T));
    return block;
  }
  void deallocate(T* block, std::size_t /*count*/) { cudaFreeHost(block); }
  bool operator==(const pinning&) const = default;
};

bool with_an_allocator(const std::vector<int, pinning<int>>& values) {
  return passes(values.data());
}

bool carried_along() {
  int* out = output();
  const int local = answer;
  const int other = 0;
  const int* copy = on_device(local);
  of_device_half<<<1, 1>>>({&local, copy}, out);
  of_right<<<1, 1>>>({{&local}, {copy}}, out);
  of_second<<<1, 1>>>({&local, copy}, out);
  only_compare<<<1, 1>>>(&local, &other, out);
  rebase<<<1, 1>>>(&local, &local, copy, out);
  const int* rows[] = {&local, copy};
  of_row<<<1, 1>>>(*on_device(rows), out);
  return has_answer(out);
}

bool replaced_in_time() {
  int* out = output();
  const int local = answer;
  const int* copy = on_device(local);
  const dual shallow{&local, &local};

  dual* by_member = on_device(shallow);
  cudaMemcpy(static_cast<void*>(&by_member->device), static_cast<const void*>(&copy), sizeof copy,
             cudaMemcpyHostToDevice);
  of_copy<<<1, 1>>>(by_member, out);

  dual* by_offset = on_device(shallow);
  cudaMemcpy(reinterpret_cast<char*>(by_offset) + offsetof(dual, device),
             static_cast<const void*>(&copy), sizeof copy, cudaMemcpyHostToDevice);
  of_copy<<<1, 1>>>(by_offset, out);

  dual* by_kernel = on_device(shallow);
  replace<<<1, 1>>>(by_kernel, copy);
  of_copy<<<1, 1>>>(by_kernel, out);
  replace_own<<<1, 1>>>(&local, copy, out);

  dual by_callback = shallow;
  const std::function<void()> fix = [&] { by_callback.device = copy; };
  fix();
  of_device_half<<<1, 1>>>(by_callback, out);

  dual by_alias = shallow;
  dual spare = shallow;
  dual* alias = yes() ? &by_alias : &spare;
  alias->device = copy;
  of_device_half<<<1, 1>>>(by_alias, out);

  dual by_bytes = shallow;
  const int* const copies[] = {copy, copy};
  std::memcpy(static_cast<void*>(&by_bytes.host), static_cast<const void*>(copies),
              sizeof by_bytes);
  of_device_half<<<1, 1>>>(by_bytes, out);

  dual past_null{nullptr, &local};
  const volatile std::size_t size = sizeof past_null;  // so that GCC keeps the call
  std::memcpy(static_cast<void*>(&past_null.host), static_cast<const void*>(copies), size);
  of_device_half<<<1, 1>>>(past_null, out);

  const int* by_handler = &local;
  try {
    if (yes()) throw std::bad_alloc();
  } catch (const std::bad_alloc&) {
    by_handler = copy;
  }
  first<<<1, 1>>>(by_handler, out);

  const int* a = &local;
  const int* b = copy;
  std::swap(a, b);
  return has_answer(out) && *b == answer && passes(a);
}

bool is_answer(const int* in, bool on_gpu) { return on_gpu ? passes(in) : *in == answer; }
bool is_answer_on(const int* in, int device) { return device >= 0 ? passes(in) : *in == answer; }
bool are_answers(const int* in, int count) { return count * 2 > 1000 ? passes(in) : *in == answer; }

bool is_answer_anywhere(const int* in) {
  cudaPointerAttributes where{};
  cudaPointerGetAttributes(&where, in);
  return is_answer(in, where.type == cudaMemoryTypeDevice);
}

void also_on_gpu(const int* in, bool on_gpu) {
  if (on_gpu) passes(in);
}

struct visitor {
  const int* in;
  bool operator()(char /*cpu*/) const { return *in == answer; }
  bool operator()(long /*gpu*/) const { return passes(in); }
};

bool chosen_by_a_flag() {
  int* out = output();
  const int local = answer;
  const int* copy = on_device(local);
  also_on_gpu(&local, no());
  if_asked<<<1, 1>>>(&local, no(), out);
  of_either<<<1, 1>>>(&local, copy, no(), out);
  using side = std::variant<char, long>;
  return has_answer(out) && is_answer(&local, false) && is_answer(copy, true) &&
         is_answer(&local, no()) && is_answer(copy, yes()) && is_answer_on(&local, -getpid()) &&
         are_answers(&local, getpid() % 2) && is_answer_anywhere(&local) &&
         is_answer_anywhere(copy) && std::visit(visitor{&local}, yes() ? side('c') : side(1L));
}

bool allocated_by_a_flag() {
  const bool on_gpu = yes();
  const int* in = on_gpu ? on_device(answer) : new int(answer);
  if (on_gpu) return passes(in);
  return *in == answer;
}

struct in_pinned_memory {
  static void* operator new(std::size_t size);
  static void operator delete(void* block);
};
void* in_pinned_memory::operator new(std::size_t size) { return pinning<char>().allocate(size); }
void in_pinned_memory::operator delete(void* block) { cudaFreeHost(block); }

// Each is public, so that no caller need be in sight.
struct by_its_base : in_pinned_memory {
  int value = answer;
  void copy_to(int* out) const;
};
struct by_its_maker {
  int value = answer;
  void copy_to(int* out) const;
};
struct never_followed {
  int value = answer;
  void copy_to(int* out) const;
};
void by_its_base::copy_to(int* out) const {
  run<<<1, 1>>>([this, out] __device__ { *out = value; });
}
void by_its_maker::copy_to(int* out) const {
  run<<<1, 1>>>([this, out] __device__ { *out = value; });
}
void never_followed::copy_to(int* out) const {
  run<<<1, 1>>>(
      [this, out] __device__ { *out = reinterpret_cast<std::size_t>(this) == 1 ? 0 : answer; });
}

by_its_maker* make_pinned() { return new (pinning<by_its_maker>().allocate(1)) by_its_maker; }

template <class T>
bool copies(const T* object) {
  const T* volatile hidden = object;
  int* out = output();
  hidden->copy_to(out);
  return has_answer(out);
}

struct shape {
  int corners = answer;
  __host__ __device__ virtual int count() const { return corners; }
};
// NOLINTNEXTLINE(performance-unnecessary-value-param): a reference would be the host's
__global__ void without_the_table(shape given, int* out) {
  *out = given.corners + given.count() - answer;
}

bool with_a_table_that_is_not_used() {
  int* out = output();
  without_the_table<<<1, 1>>>({}, out);
  return has_answer(out);
}

__device__ int counter;
void upload(const void* variable) { cudaMemcpyToSymbol(variable, &answer, sizeof answer); }

bool through_the_runtime() {
  upload(&counter);
  void* address = nullptr;
  cudaGetSymbolAddress(&address, counter);
  return passes(static_cast<int*>(address));
}

bool replaced_by_the_first_caller() {
  int local = answer;
  int* data = &local;
  int is_taken = 0;
  if (__sync_bool_compare_and_swap(&is_taken, 0, 1)) data = on_device(local);
  return passes(data);
}

bool replaced_through_an_atomic() {
  int local = answer;
  int* data = &local;
  std::atomic<int**> slot;
  slot.exchange(&data);
  *slot.load() = on_device(local);
  return passes(data);
}

int main() {
  return run_cases({registered, [] { return pin_table(), registered_earlier(); },
                    registered_out_of_sight, [] { return with_an_allocator({answer}); },
                    carried_along, replaced_in_time, chosen_by_a_flag, allocated_by_a_flag,
                    [] { return copies(new by_its_base); }, [] { return copies(make_pinned()); },
                    [] { return copies(new never_followed); }, with_a_table_that_is_not_used,
                    through_the_runtime, replaced_by_the_first_caller, replaced_through_an_atomic});
}
