// What becomes of nvcc's warnings about calls. As it stands, the file triggers several from nvcc
// alone.

#include <strings.h>

struct on_cpu {
  virtual int sides() const { return 3; }
  int area() const { return 1; }
};

using alias = on_cpu;

struct on_gpu {
  __device__ virtual int sides() const { return 4; }
};

template <class T>
__host__ __device__ inline int sides_of(const T* x) {
  return 1 +          //
         x->sides();  // virtual
}

template <class T>
__host__ __device__ int sides_by_alias(const T* x) {
  return x->sides();  // by alias
}

template <class T>
__host__ __device__ int area_of(const T* x) {
  return x->area();  // area
}

template <class T>
__host__ __device__ int first_bits(T x) {
  const int by_builtin = __builtin_ffs(x);
#ifdef BUILTIN_AND_C_FUNCTION
  // error: cu:@ffs@: error: device code calls host function 'ffs' \[host-call\]
  return by_builtin + ffs(x);  // ffs
#else
  return by_builtin;
#endif
}

__global__ void kernel([[maybe_unused]] const on_cpu* cpu, const on_gpu* gpu, int* out) {
  *out = sides_of(gpu) + first_bits(*out);
#ifdef VIRTUAL_CALL
  // error: cu:@virtual@: error: device code calls host function 'sides' \[host-call\]
  // error: cu:@caller@: note: called from kernel
  *out = sides_of(cpu);  // caller
#elif defined(VIRTUAL_CALL_UNDER_WERROR)
  // flags: -Werror=all-warnings
  // error: cu:@virtual@: error: device code calls host function 'sides'
  *out = sides_of(cpu);
#elif defined(VIRTUAL_CALL_THROUGH_A_TYPEDEF)
  // warning: cu\(@by alias@\): warning #20011-D: calling a __host__ function\("sides"\)
  *out = sides_by_alias<alias>(cpu);
#elif defined(MADE_ERRORS)
  // flags: -Werror=cross-execution-space-call
  // silent
#elif defined(WITHOUT_NUMBERS)
  // flags: --no-display-error-number
  // silent
#endif
}

int on_host(const on_cpu* cpu) { return sides_of(cpu) + area_of(cpu); }

#ifdef INSTANTIATED_FOR_OTHER_FILES
// flags: -rdc=true
// warning: cu\(@area@\): warning #20011-D: calling a __host__ function\("on_cpu::area
template __host__ __device__ int area_of(const on_cpu*);
#elif defined(INSTANTIATED_UNDER_WERROR)
// flags: -rdc=true -Werror=all-warnings
// warning: cu\(@area@\): warning #20011-D: calling a __host__ function\("on_cpu::area
template __host__ __device__ int area_of(const on_cpu*);
#elif defined(INSTANTIATED_AND_SUPPRESSED)
// flags: -rdc=true -Werror=all-warnings -diag-suppress=20011,20014
// silent
template __host__ __device__ int area_of(const on_cpu*);
#elif defined(INSTANTIATED_FOR_THIS_FILE)
// silent
template __host__ __device__ int area_of(const on_cpu*);
#endif
