// Legal code that looks like a fault from afar. It does not include hstdev.

#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>
#include <string>
#include <type_traits>
#include <vector>

int on_host(int x);

// ---- Calls that a constant rules out ----

template <class T>
__host__ __device__ int choose(T x) {
  constexpr bool is_host_type = !std::is_arithmetic_v<T>;
  int sum = is_host_type ? on_host(1) : x;
  if (is_host_type) sum += on_host(2);
  if (x > 0 && is_host_type) sum += on_host(3);
  // NOLINTNEXTLINE(bugprone-infinite-loop): it never starts
  for (int i = 0; is_host_type; ++i) sum += on_host(i);
  switch (sizeof(T)) {
    case 1:
      sum += on_host(4);
      break;
    case sizeof(int):
      sum += static_cast<int>(sizeof(on_host(5)));
      break;
    default:
      sum += on_host(6);
  }
  if (!is_host_type) return sum;
  return on_host(7);
}

__host__ __device__ constexpr int architecture() {
#ifdef __CUDA_ARCH__
  return 1;
#else
  return 0;
#endif
}
__host__ __device__ constexpr bool is_at_least(int wanted) { return architecture() >= wanted; }
__host__ __device__ inline bool is_host_pass() { return !is_at_least(1) && architecture() == 0; }

struct ways {
  static int cpu() { return on_host(8); }
#ifdef __NVCC__
  __device__ static int gpu() { return 2; }
#else
  __host__ __device__ static int gpu() { return 2; }
#endif
};

template <class T>
__host__ __device__ int pick() {
  const bool is_host = is_host_pass();
  int sum = is_host ? T::cpu() : T::gpu();
  if (!is_at_least(1)) sum += T::cpu();
  switch (architecture()) {
    case 0:
      return sum + T::cpu();
    default:
      return sum + T::gpu();
  }
}

// ---- Names of the C library for things of one's own ----

struct clock_face {
  int time;
  __host__ __device__ int rand() const { return time; }
};

__device__ int with_borrowed_names(int (*exit)(int), clock_face signal) {
  int sum = signal.rand() + signal.time;
  for (int index = 0; index < 2; ++index) sum += exit(index);
  for (int (*puts)(int) = exit; puts != nullptr; puts = nullptr) sum += puts(1);
  return sum;
}

// ---- Variables ----

__constant__ float weights[4];
__device__ int counter;
__device__ const int primes[] = {2, 3, 5};
__device__ constexpr int squares[] = {0, 1, 4};
__managed__ int shared_total;
__constant__ const unsigned char mask[] = {0x01, 0x62, 0x04, 0x68};
__device__ const char greeting[] = "hello";

template <class T>
__host__ __device__ T look_up(T i) {
  return primes[i] + squares[i] + shared_total + mask[i] + greeting[i];
}

template <class T>
__host__ __device__ T read_counter() {
#ifdef __CUDA_ARCH__
  return counter;
#else
  T value{};
  cudaMemcpyFromSymbol(&value, counter, sizeof value);
  return value;
#endif
}

template <class T>
__host__ __device__ T weigh(T i) {
  return static_cast<T>(weights[i]);
}

template <class Symbol>
void upload(Symbol& symbol, const void* from) {
  cudaMemcpyToSymbol(symbol, from, sizeof symbol);
}

void upload_all(const float* from, std::vector<const void*>& symbols) {
  upload(weights, from);
  cudaMemcpyToSymbolAsync(weights, from, sizeof(float), sizeof(float));
  void* address = nullptr;
  cudaGetSymbolAddress(&address, counter);
  symbols.push_back(weights);
}

void upload_elsewhere(const void* symbol, const void* from);

// The device's use and the host's stand on one line.
#define PARAMETER(name)                          \
  __constant__ float name;                       \
  __device__ float get_##name() { return name; } \
  void set_##name(float value) { upload_elsewhere(&name, &value); }
PARAMETER(gain)

// NOLINTBEGIN(modernize-use-equals-default): a defaulted member has no side of its own
struct empty {
  __device__ empty() {}
  __device__ ~empty() {}
};
struct holds_empty {
  empty member;
};
__device__ empty on_device;
__shared__ empty in_shared_memory;
__constant__ holds_empty in_an_array[2];
template <class T>
__device__ T of_a_template;

// ---- Host code that compiles only when it is inlined ----

#ifdef __OPTIMIZE__
__attribute__((always_inline)) inline void with_constant(int n) { asm("" ::"i"(n)); }
void inlines() { with_constant(1); }
#  ifdef __SSE2__
#    include <emmintrin.h>
__m128i shifted(__m128i x) { return _mm_slli_si128(x, 4); }
#  endif
#endif

// ---- Host code that is no trouble to a compiler ----

int rank(bool flatten, bool always_inline) {
  if (flatten) return 2;
  return static_cast<int>(always_inline);
}

asm(".text\n.globl in_assembly\nin_assembly:\n ret\n");
extern "C" void in_assembly();
extern "C" int renamed(int) asm("under_another_name");
extern int renamed_variable asm("variable_under_another_name");

int unusual(int size, int (*&function)(int)) {
  in_assembly();
  asm volatile("# \"a\" > }\n\n" : "+r"(size), "=m"(renamed_variable) : [named] "r"(&counter));
  function = renamed;
  const std::vector<std::string> words{"a]\", b>", "[c:1:2] d"};
  for (const std::string& word : words) size += static_cast<int>(word.size());
  return size + renamed_variable;
}

// ---- Virtual functions, and the device's heap ----

struct shape {
  __device__ shape() {}
  __device__ virtual ~shape();
  __device__ virtual float area() const = 0;
  virtual std::string name() const { return "shape"; }
};
__device__ shape::~shape() {}
// NOLINTEND(modernize-use-equals-default)

struct square : shape {
  __device__ square();
  __device__ ~square() override;
  __device__ float area() const override;
};
__device__ square::square() = default;
__device__ square::~square() = default;
__device__ float square::area() const { return 4; }

// Nothing in this file makes one.
struct circle : virtual shape {
  __device__ circle();
  __device__ ~circle() override;
};
__device__ circle::circle() = default;
__device__ circle::~circle() = default;

struct animal {
  virtual ~animal() = default;
  virtual int legs() const { return 4; }
  __device__ virtual int lane() const { return static_cast<int>(threadIdx.x); }
};

// ---- Templates for both sides that each side uses with its own types ----

template <class T>
struct box {
  T item;
  __host__ __device__ int value() const { return item.value(); }
};

struct host_item {
  int value() const { return on_host(1); }
};
struct device_item {
  __device__ int value() const { return counter; }
};
template struct box<host_item>;

// The host has this function too, but only a kernel calls it.
#ifdef __NVCC__
__host__ __device__ int only_for_kernels() { return box<device_item>{}.value(); }
#else
__device__ int only_for_kernels() { return box<device_item>{}.value(); }
#endif

__device__ int twice(int x) { return 2 * x; }
__device__ int (*device_pointer)(int) = twice;
__device__ int (*const device_table[])(int) = {twice};

template <class F>
__global__ void run(F f) {
  f();
}

namespace {
__global__ void kernel(int* out) {
  static int calls = 0;
  __shared__ int scratch[2];
  shape* made = new square;
  auto* many = new square[*out];
  void* raw = malloc(sizeof(square));
  memset(raw, 0, sizeof(square));
  scratch[0] = static_cast<int>(made->area() + many->area() + (new (raw) square)->area());
  free(raw);
  delete made;
  delete[] many;
  assert(*out > 0);
  *out += pick<ways>() + device_table[*out](1) + (&of_a_template<empty> != &on_device) +
          static_cast<int>(get_gain());
  printf("%d }\n", ++calls);
  *out = choose(*out) + with_borrowed_names(device_pointer, {}) + look_up(*out) + weigh(*out) +
         read_counter<int>() + only_for_kernels() + scratch[0] + ({ warpSize; });
}
}  // namespace

extern "C" __global__ void __launch_bounds__(64) with_c_linkage() {}

int main(int argc, char** /*argv*/) {
  int* out = nullptr;
  cudaMalloc(&out, sizeof(int));
  kernel<<<1, 1>>>(out);
  with_c_linkage<<<1, 1>>>();
  // The host makes this lambda, but never calls it.
  run<<<1, 1>>>([=] __host__ __device__() { return weigh(argc) + box<device_item>{}.value(); });
  run<<<1, 1>>>([=] __device__() { return twice(argc); });
  if (argc > 9) std::exit(1);
  return pick<ways>() + animal().legs() + look_up(argc) + read_counter<int>() +
         box<host_item>{}.value();
}
