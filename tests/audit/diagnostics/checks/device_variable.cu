// Host code that reads or writes a device variable. Without the audit, each of these builds.
// flags: --extended-lambda

template <class T>
struct table {
  T values[3];
  __host__ __device__ T at(int i) const { return values[i]; }
};

#if WRONG
#  define STORAGE __constant__
#else
#  define STORAGE __device__ const
#endif
STORAGE int weights[3] = {10, 20, 30};
STORAGE table<int> prices{{1, 2, 3}};
__device__ int counter;
__device__ table<long> history;

// clang-format off
template <class T> __host__ __device__ T weigh(T i) { return weights[i]; }  // read
template <class T> __host__ __device__ T price(T i) { return prices.at(i); }  // member
template <class T> __host__ __device__ void count(T n) { counter = n; }  // write
template <class T> __host__ __device__ T total(T sum) { for (T w : weights) sum += w; return sum; }  // range
template <class T> __host__ __device__ void record(const T& all) { history = all; }  // assign
template <class T> __host__ __device__ T recall() { return history; }  // copy
template <class F> int call(F f) { return f(); }
// clang-format on

__global__ void kernel(int* i) {
  count(weigh(*i) + price(*i) + total(*i));
  record(recall<table<long>>());
}

int main(int argc, char** /*argv*/) {
#ifdef SHARED_CODE
  // error: cu:@read@: error: host code uses device variable 'weights' \[device-variable\]
  // error: cu:@member@: error: host code uses device variable 'prices'
  // error: cu:@write@: error: host code uses device variable 'counter'
  // error: cu:@range@: error: host code uses device variable 'weights'
  count(weigh(argc) + price(argc) + total(argc));
#elif defined(SHARED_LAMBDA)
  // error: cu:@read@: error: host code uses device variable 'weights'
  return call([=] __host__ __device__() { return weigh(argc); });
#elif defined(WHOLE_STRUCT)
  // error: cu:@assign@: error: host code uses device variable 'history'
  // error: cu:@copy@: error: host code uses device variable 'history'
  record(recall<table<long>>());
#elif defined(WHOLE_STRUCT_IN_A_HOST_FUNCTION)
  // flags: -diag-suppress=20092 -O2
  // error: cu:@reset@: error: host code uses device variable 'history'
  history = {};  // reset
#elif defined(THROUGH_A_LOCAL)
  // error: cu:@local@: error: host code uses device variable 'history'
  long* first = history.values;
  first[argc] = 1;  // local
#elif !WRONG
  const table<long> all{};
  cudaMemcpyToSymbol(history, &all, sizeof all);
  return weigh(argc) + price(argc) + total(argc) +
         call([=] __host__ __device__() { return weigh(argc); });
#endif
}
