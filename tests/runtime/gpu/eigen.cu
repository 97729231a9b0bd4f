// Eigen's matrices through hdc_of. Eigen itself needs --expt-relaxed-constexpr.

// Eigen 3.4 tags its defaulted members, which nvcc warns about.
#ifdef __NVCC__
#  pragma nv_diagnostic push
#  pragma nv_diag_suppress 20012
#endif
#include <Eigen/Core>
#ifdef __NVCC__
#  pragma nv_diagnostic pop
#endif

#include "support/sides.hpp"
#include "support/types.hpp"

// A matrix whose size is not fixed lives on the host's heap.
template <class T, int Rows, int Columns, int Options, int MaxRows, int MaxColumns>
struct hstdev::hdc_of<Eigen::Matrix<T, Rows, Columns, Options, MaxRows, MaxColumns>> {
  static constexpr bool fixed = MaxRows != Eigen::Dynamic && MaxColumns != Eigen::Dynamic;
  static constexpr hstdev::HDC value = fixed ? hstdev::hdc<T> : hstdev::HDC::Hst;
};

HSTDEV_DISPATCH((class Matrix), (hstdev::hdc<Matrix>),
  float sum_of_doubled(const Matrix& m) {
    const Matrix doubled = m + m;
    return doubled.sum();
  })

struct with_fixed_size {
  HSTDEV_HOST_DEVICE float operator()() const { return sum_of_doubled(Eigen::Vector3f(1, 2, 3)); }
};

TEMPLATE_LIST_TEST_CASE("a fixed-size matrix runs on both sides", "", sides) {
  STATIC_CHECK(hstdev::host_device<Eigen::Matrix3f>);
  TestType::require();
  CHECK(TestType::template run<with_fixed_size>() == 12);
}

TEST_CASE("a dynamic matrix runs on the host") {
  STATIC_CHECK(hstdev::host_only<Eigen::MatrixXf>);
  const Eigen::MatrixXf ones = Eigen::MatrixXf::Ones(2, 5);
  CHECK(sum_of_doubled(ones) == 20);
}
