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

template <class T>
__host__ __device__ T look_up(T i) {
  return primes[i] + squares[i] + shared_total;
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

// ---- Host code that compiles only when it is inlined ----

#ifdef __OPTIMIZE__
__attribute__((always_inline)) inline void with_constant(int n) { asm("" ::"i"(n)); }
void inlines() { with_constant(1); }
#endif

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
  printf("%d }\n", ++calls);
  *out = choose(*out) + with_borrowed_names(device_pointer, {}) + look_up(*out) + weigh(*out) +
         read_counter<int>() + only_for_kernels() + scratch[0] + ({ warpSize; });
}
}  // namespace

extern "C" __global__ void __launch_bounds__(64) with_c_linkage() {}

int main(int argc, char** /*argv*/) {
  kernel<<<1, 1>>>(&argc);
  with_c_linkage<<<1, 1>>>();
  // The host makes this lambda, but never calls it.
  run<<<1, 1>>>([=] __host__ __device__() { return weigh(argc) + box<device_item>{}.value(); });
  run<<<1, 1>>>([=] __device__() { return twice(argc); });
  if (argc > 9) std::exit(1);
  return animal().legs() + look_up(argc) + read_counter<int>() + box<host_item>{}.value();
}
