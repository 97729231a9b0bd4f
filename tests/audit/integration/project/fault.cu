int on_host(int x);

template <class T>
__host__ __device__ T wrong(T x) {
  return on_host(x);
}

__global__ void kernel(int* x) { *x = wrong(*x); }
