// Memory of the wrong side in cuBLAS, cuSPARSE, cuFFT and cuRAND.

#include <cublas_v2.h>
#include <cufft.h>
#include <curand.h>
#include <cusparse.h>

#include "cases.hpp"

#ifdef FAULTS
// error: cu:@vector@: warning: 'cublasSscal' is given host memory \[host-address\]
// error: cu:@alpha@: error: host code reads device memory
// error: cu:@mode@: warning: 'cublasSscal' is given host memory
// error: cu:@batch@: warning: 'cublasSgemmBatched' is given host memory
// error: cu:@set vector@: error: 'cublasSetVector' is given host memory for the device's end
// error: cu:@sparse@: warning: 'cusparseGather' is given host memory
// error: cu:@transform@: warning: 'cufftExecC2C' is given host memory
// error: cu:@random@: warning: 'curandGenerateUniform' is given host memory
// error: cu:@on host@: error: host code writes device memory
#endif

constexpr float one = 1;

cublasHandle_t blas() {
  cublasHandle_t made = nullptr;
  cublasCreate(&made);
  return made;
}

template <class T>
T* for_gpu(const T& value) {
  return EITHER(new T(value), on_device(value));
}

bool succeeds(int status) { return status == 0 && cudaDeviceSynchronize() == cudaSuccess; }

bool as_a_vector() {
  const float two = 2;
  return succeeds(cublasSscal(blas(), 1, &two, for_gpu(one), 1));  // vector
}

bool as_a_factor() {
  const float* factor = EITHER(on_device(one), &one);
  return succeeds(cublasSscal(blas(), 1, factor, on_device(one), 1));  // alpha
}

bool as_a_factor_on_the_device() {
  cublasHandle_t handle = blas();
  cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
  return succeeds(cublasSscal(handle, 1, for_gpu(one), on_device(one), 1));  // mode
}

bool as_a_result_on_the_device() {
  float* x = on_device(one);
  return succeeds(cublasSdot(blas(), 1, x, 1, x, 1, on_device(one)));
}

bool in_a_batch() {
  float** a = on_device(on_device(one));
  float** c = on_device(for_gpu(one));
  constexpr auto n = CUBLAS_OP_N;
  const float* k = &one;
  return succeeds(cublasSgemmBatched(blas(), n, n, 1, 1, 1, k, a, 1, a, 1, k, c, 1, 1));  // batch
}

bool as_the_target_of_a_copy() {
  return succeeds(cublasSetVector(1, sizeof one, &one, 1, for_gpu(one), 1));  // set vector
}

bool in_a_descriptor() {
  cusparseHandle_t handle = nullptr;
  cusparseDnVecDescr_t dense = nullptr;
  cusparseSpVecDescr_t sparse = nullptr;
  cusparseCreate(&handle);
  cusparseCreateDnVec(&dense, 1, for_gpu(one), CUDA_R_32F);
  cusparseCreateSpVec(&sparse, 1, 1, on_device(0), on_device(one), CUSPARSE_INDEX_32I,
                      CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F);
  return succeeds(cusparseGather(handle, dense, sparse));  // sparse
}

bool as_a_signal() {
  struct signal {
    cufftComplex samples[4];
  };
  cufftHandle plan = 0;
  cufftPlan1d(&plan, 4, CUFFT_C2C, 1);
  cufftComplex* samples = for_gpu(signal{})->samples;
  return succeeds(cufftExecC2C(plan, samples, samples, CUFFT_FORWARD));  // transform
}

bool for_a_generator() {
  curandGenerator_t generator = nullptr;
  curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
  return succeeds(curandGenerateUniform(generator, for_gpu(one), 1));  // random
}

bool for_a_generator_on_the_host() {
  curandGenerator_t generator = nullptr;
  curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_DEFAULT);
  auto* out = EITHER(on_device(one), new float);
  return succeeds(curandGenerateUniform(generator, out, 1));  // on host
}

int main() {
  return run_cases({as_a_vector, as_a_factor, as_a_factor_on_the_device, as_a_result_on_the_device,
                    in_a_batch, as_the_target_of_a_copy, in_a_descriptor, as_a_signal,
                    for_a_generator, for_a_generator_on_the_host});
}
