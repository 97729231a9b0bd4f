// The traits of Kokkos's launches that matter to the audit: the functor is copied into a closure,
// the kernel comes from a pointer, flags stand before the launch, and the rest is in a library.

#ifndef HSTDEV_TESTS_AUDIT_KOKKOS_HPP
#define HSTDEV_TESTS_AUDIT_KOKKOS_HPP

#define KOKKOS_LAMBDA [=] __host__ __device__

namespace Kokkos {  // NOLINT(readability-identifier-naming)

bool is_profiling();
void tell_profiler(const void* data);
double* allocate(int count);

inline bool is_empty(int count) { return count == 0; }

template <class Closure>
__global__ void run_closure(Closure closure) {
  closure();
}

template <class Functor>
struct for_closure {
  Functor functor;
  __device__ void operator()() const { functor(static_cast<int>(threadIdx.x)); }
};

template <class Functor>
struct reduce_closure {
  Functor functor;
  double* sum;
  __device__ void operator()() const { functor(static_cast<int>(threadIdx.x), *sum); }
};

template <class Closure>
void launch(int count, const Closure& closure) {
  const auto kernel = run_closure<Closure>;
  if (!is_empty(count)) kernel<<<1, count>>>(closure);
}

template <class Functor>
void parallel_for(int count, const Functor& functor) {
  launch(count, for_closure<Functor>{functor});
}

template <class Functor>
void parallel_reduce(int count, const Functor& functor, double& sum) {
  double* on_gpu = allocate(1);
  launch(count, reduce_closure<Functor>{functor, on_gpu});
  cudaMemcpy(&sum, on_gpu, sizeof sum, cudaMemcpyDefault);
}

inline void deep_copy(double* to, const double* from, int count) {
  if (is_profiling()) tell_profiler(from);
  cudaMemcpy(to, from, sizeof *to * static_cast<unsigned>(count), cudaMemcpyDefault);
}

}  // namespace Kokkos

#endif  // HSTDEV_TESTS_AUDIT_KOKKOS_HPP
