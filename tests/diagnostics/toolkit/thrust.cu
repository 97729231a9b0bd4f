// The types of Thrust.

#include <thrust/complex.h>
#include <thrust/device_malloc_allocator.h>
#include <thrust/device_ptr.h>
#include <thrust/device_reference.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/functional.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/iterator/reverse_iterator.h>
#include <thrust/iterator/transform_input_output_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/transform_output_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/mr/new.h>
#include <thrust/pair.h>
#include <thrust/random.h>
#include <thrust/tuple.h>
#include <thrust/zip_function.h>

#if THRUST_VERSION >= 300000
#  include <thrust/iterator/offset_iterator.h>
#  include <thrust/iterator/tabulate_output_iterator.h>
#endif
#if THRUST_VERSION >= 300200
#  include <thrust/iterator/shuffle_iterator.h>
#  include <thrust/iterator/strided_iterator.h>
#endif

#include "row.hpp"

using counting = thrust::counting_iterator<int>;

template <class F>
using mapped = thrust::transform_iterator<F, counting, int, int>;

// Pointers and references
ROW(HstDev, (thrust::device_ptr<float>), x[1] = *x)
ROW(HstDev, (thrust::device_reference<int>), ++x)
ROW(HstDev, (thrust::cuda::pointer<int>), *x = 1)
ROW(HstDev, (thrust::device_vector<int>::iterator), *++x = 1)
ROW(HstDev, (thrust::device_vector<int>::const_reverse_iterator), use(static_cast<int>(*x)))
WRAPPER((thrust::device_ptr<part>), use(x.get()->value()))
WRAPPER((thrust::detail::normal_iterator<thrust::device_ptr<part>>), use(x.base().get()->value()))

// Fancy iterators
ROW(HstDev, (counting), use(x[2]))
ROW(HstDev, (thrust::discard_iterator<>), *x = 1)
WRAPPER((mapped<part>), use(*x))
WRAPPER((thrust::transform_output_iterator<part, int*>), *x = 1)
WRAPPER((thrust::transform_input_output_iterator<shared_part, part, int*>), *x = 1)
WRAPPER((thrust::permutation_iterator<int*, mapped<part>>), use(*x))
WRAPPER((thrust::reverse_iterator<mapped<part>>), use(*x))
WRAPPER((thrust::zip_iterator<thrust::tuple<int*, thrust::reverse_iterator<mapped<part>>>>),
        use(*x))
#if THRUST_VERSION >= 300000
WRAPPER((thrust::offset_iterator<mapped<part>>), use(*x))
#endif
#if THRUST_VERSION >= 300000 && THRUST_VERSION < 300100
WRAPPER((thrust::tabulate_output_iterator<part>), *x = 1)
#endif
#if THRUST_VERSION >= 300200
ROW(HstDev, (thrust::shuffle_iterator<int>), use(*x))
#endif
// Later these are deprecated.
#if THRUST_VERSION < 300400
WRAPPER((thrust::constant_iterator<part>), use((*x).value()))
#endif
#if THRUST_VERSION >= 300200 && THRUST_VERSION < 300400
WRAPPER((decltype(thrust::make_strided_iterator(std::declval<mapped<part>>(), 2))), use(*x))
#endif

// Functors and values
ROW(HstDev, (thrust::square<int>), use(x(2)))
ROW(HstDev, (thrust::project1st<int, int>), use(x(1, 2)))
ROW(HstDev, (decltype(thrust::placeholders::_1 * 2 + 1)), int n = 1; use(x(n)))
ROW(HstDev, (thrust::complex<float>), use(thrust::exp(x* x)))
ROW(HstDev, (std::remove_const_t<decltype(thrust::seq)>), use(X(x)))
WRAPPER((thrust::zip_function<part>), use(x(thrust::make_tuple(1, 2))))
WRAPPER((thrust::pair<int, part>), use(x.second.value()))
WRAPPER((thrust::tuple<int, part>), use(thrust::get<1>(x).value()))
// Later these are deprecated names for those of libcu++.
#if THRUST_VERSION < 300100
ROW(HstDev, (thrust::plus<int>), use(x(1, 2)))
ROW(HstDev, (thrust::maximum<float>), use(x(1, 2)))
WRAPPER((thrust::equal_to<part>), use(x(part{}, part{})))
#endif

// Random numbers
ROW(HstDev, (thrust::default_random_engine), x.discard(3); use(x()))
ROW(HstDev, (thrust::ranlux24), use(x()))
ROW(HstDev, (thrust::ranlux48_base), use(x()))
ROW(HstDev, (thrust::taus88), use(x()))
ROW(HstDev, (thrust::uniform_int_distribution<int>), thrust::minstd_rand engine; use(x(engine)))
ROW(HstDev, (thrust::uniform_real_distribution<float>), thrust::minstd_rand engine; use(x(engine)))
ROW(HstDev, (thrust::normal_distribution<float>), thrust::minstd_rand engine; use(x(engine)))

// Owners of memory
ROW(Hst, (thrust::host_vector<int>), x.clear())
ROW(Hst, (thrust::device_vector<int>), use(x.get_allocator().allocate(1)))
ROW(Hst, (thrust::device_allocator<int>), use(x.allocate(1)))
ROW(Hst, (thrust::device_malloc_allocator<int>), use(x.allocate(1)))
ROW(Hst, (thrust::mr::new_delete_resource), use(x.allocate(8)))
ROW(Hst, (thrust::system_error), use(x.code()))
