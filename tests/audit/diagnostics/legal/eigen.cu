// Eigen's fixed sizes in a kernel, and its dynamic ones through the same template on the host.

// Eigen 3.4 annotates its defaulted members, which nvcc warns about.
#ifdef __NVCC__
#  pragma nv_diagnostic push
#  pragma nv_diag_suppress 20012
#endif
#include <Eigen/Dense>
#ifdef __NVCC__
#  pragma nv_diagnostic pop
#endif

template <class Matrix>
__host__ __device__ float trace_of_square(const Matrix& m) {
  return (m * m.transpose()).trace();
}

__global__ void kernel(const Eigen::Matrix3f* m, Eigen::Vector3f* v) {
  const Eigen::Quaternionf turn(1, 0, 0, 0);
  *v = (turn * (m->inverse() * *v)).cross(*v).normalized() * trace_of_square(*m);
}

float on_host(const Eigen::MatrixXf& m) { return trace_of_square(m); }
