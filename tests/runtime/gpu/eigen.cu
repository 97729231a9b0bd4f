// Eigen's matrices and expressions through hdc_of. Eigen itself needs --expt-relaxed-constexpr.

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

template <class Derived>
void is_dense(const Eigen::DenseBase<Derived>&);

// An expression runs where its operands do. A matrix of no fixed size lives on the host's heap.
template <class E>
  requires requires(const E& e) { is_dense(e); }
struct hstdev::hdc_of<E> {
  __host__ __device__ static constexpr hstdev::HDC sides() {
    if constexpr (requires(E e) { e.lhs(), e.rhs(); }) {
      return hstdev::hdc<decltype(std::declval<E>().lhs()), decltype(std::declval<E>().rhs())>;
    } else if constexpr (requires(E e) { e.nestedExpression(); }) {
      return hstdev::hdc<decltype(std::declval<E>().nestedExpression())>;
    } else if constexpr (E::MaxSizeAtCompileTime != Eigen::Dynamic) {
      return hstdev::hdc<typename E::Scalar>;
    } else {
      return hstdev::HDC::Hst;
    }
  }
  static constexpr hstdev::HDC value = sides();
};

HSTDEV_DISPATCH((class Matrix), (hstdev::hdc<Matrix>),
  float sum_of_doubled(const Matrix& m) {
    const auto doubled = (m + m).eval();
    return doubled.sum();
  })

struct with_fixed_size {
  HSTDEV_HOST_DEVICE float operator()() const { return sum_of_doubled(Eigen::Vector3f(1, 2, 3)); }
};

struct with_expressions {
  HSTDEV_HOST_DEVICE hstdev::hstdev_array<float, 5> operator()() const {
    const Eigen::Vector3f a(4, 5, 6);
    const Eigen::Vector3f b(1, 2, 3);
    return {sum_of_doubled(a - b), sum_of_doubled(a.head<2>()),
            sum_of_doubled(2 * (a - b).tail<1>().transpose()),
            sum_of_doubled(a.array() * b.array()),
            sum_of_doubled(Eigen::Map<const Eigen::Vector2f>(b.data()))};
  }
};

TEMPLATE_LIST_TEST_CASE("an expression over fixed sizes runs on both sides", "", sides) {
  TestType::require();
  CHECK(TestType::template run<with_expressions>() ==
        hstdev::hstdev_array{18.0F, 18.0F, 12.0F, 64.0F, 6.0F});
}

TEST_CASE("an expression over a dynamic matrix runs on the host, whatever its own size") {
  const Eigen::Vector2f fixed(1, 1);
  const Eigen::VectorXf dynamic = Eigen::VectorXf::Constant(5, 3);
  STATIC_CHECK(hstdev::host_only<decltype(dynamic.head<2>())>);
  STATIC_CHECK(hstdev::host_only<decltype(fixed - dynamic.head<2>())>);
  CHECK(sum_of_doubled(fixed - dynamic.head<2>()) == -8);
}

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
