// The types of libcu++.

#include <cuda/std/version>

#include <cuda/annotated_ptr>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/latch>
#include <cuda/pipeline>
#include <cuda/semaphore>
#include <cuda/std/array>
#include <cuda/std/atomic>
#include <cuda/std/barrier>
#include <cuda/std/chrono>
#include <cuda/std/complex>
#include <cuda/std/expected>
#include <cuda/std/functional>
#include <cuda/std/iterator>
#include <cuda/std/limits>
#include <cuda/std/mdspan>
#include <cuda/std/optional>
#include <cuda/std/ratio>
#include <cuda/std/span>
#include <cuda/std/tuple>
#include <cuda/std/utility>
#include <initializer_list>

#if CCCL_VERSION >= 3000000
#  include <cuda/functional>
#  include <cuda/mdspan>
#  include <cuda/std/bitset>
#  include <cuda/std/inplace_vector>
#  include <cuda/std/ranges>
#  include <cuda/std/source_location>
#  include <cuda/std/variant>
#  include <cuda/stream_ref>
#  include <cuda/warp>
#endif
#if CCCL_VERSION >= 3002000
#  include <cuda/buffer>
#  include <cuda/cmath>
#  include <cuda/devices>
#  include <cuda/hierarchy>
#  include <cuda/iterator>
#  include <cuda/memory_pool>
#  include <cuda/std/string_view>
#  include <cuda/stream>
#endif

#include "row.hpp"

namespace cs = cuda::std;
using line = cs::dextents<int, 1>;
using square = cs::extents<int, 2, 2>;

// Functors
ROW(HstDev, (cs::plus<>), use(x(1, 2)))
ROW(HstDev, (cs::multiplies<float>), use(x(1, 2)))
ROW(HstDev, (cs::less<int>), use(x(1, 2)))
ROW(HstDev, (cs::logical_not<>), use(x(true)))
ROW(HstDev, (cs::bit_xor<unsigned>), use(x(1, 2)))
ROW(HstDev, (cs::identity), use(x(1)))
WRAPPER((cs::equal_to<part>), use(x(part{}, part{})))
WRAPPER((cs::reference_wrapper<part>), use(x(1)))
WRAPPER((decltype(cs::not_fn(part{}))), use(x(1)))
WRAPPER((decltype(cs::bind_front(part{}, 1))), use(x(2)))

// Containers and their iterators
WRAPPER((cs::array<part, 2>), use(x[0].value()))
WRAPPER((cs::span<const part, 2>), use(x[0].value()))
WRAPPER((cs::span<part>::iterator), use(x->value()))
WRAPPER((cs::span<part>::reverse_iterator), use(x->value()))
WRAPPER((cs::move_iterator<part*>), use((*x).value()))
WRAPPER((cs::pair<int, part>), use(x == x))
WRAPPER((cs::tuple<char, part&, int>), use(cs::get<1>(x).value()))
WRAPPER((cs::optional<part>), use(x == x))
WRAPPER((cs::expected<int, part>), use(x.error().value()))
WRAPPER((cs::unexpected<part>), use(x.error().value()))
WRAPPER((cs::array<cs::optional<cs::pair<int, cs::span<part>>>, 1>), use(x[0]->second[0].value()))
WRAPPER((std::initializer_list<part>), use(x.begin()[x.size() - 1].value()))
ROW(HstDev, (cs::nullopt_t), use(cs::optional<int>(x)))
ROW(HstDev, (cs::random_access_iterator_tag), use(X(x)))

// Layouts
ROW(HstDev, (line), use(x.extent(0)))
ROW(HstDev, (cs::layout_left), use(X(x)); use(typename X::template mapping<square>{}(1, 1)))
ROW(HstDev, (cs::layout_right::mapping<square>), use(x(1, 1)))
ROW(HstDev, (cs::layout_stride::mapping<line>), use(x.stride(0)))
ROW(HstDev, (cs::full_extent_t), use(X(x)))
WRAPPER((cs::default_accessor<part>), use(x.access(nullptr, 0).value()))
WRAPPER((cs::mdspan<part, line, cs::layout_left>), use(x.data_handle()->value()))

// Numbers and time
ROW(HstDev, (cs::integral_constant<int, 3>), use(x()))
ROW(HstDev, (cs::true_type), use(static_cast<bool>(x)))
ROW(HstDev, (cs::index_sequence<0, 1>), use(x.size()))
ROW(HstDev, (cs::numeric_limits<float>), use(x.epsilon()))
ROW(HstDev, (cs::ratio<1, 3>), use(X(x)))
ROW(HstDev, (cs::complex<double>), use(x* x))
ROW(HstDev, (cs::chrono::milliseconds), use((x + x).count()))
ROW(HstDev, (cs::chrono::system_clock), use(x.now()))
ROW(HstDev, (cs::chrono::system_clock::time_point), use(x - x))
ROW(HstDev, (cs::chrono::year_month_day), use(x.ok()))

// Synchronisation
ROW(HstDev, (cs::atomic<int>), x.fetch_add(1))
ROW(HstDev, (cs::atomic_flag), x.clear())
ROW(HstDev, (cs::atomic_ref<int>), x.store(1))
ROW(HstDev, (cs::barrier<>), x.arrive_and_wait())
ROW(HstDev, (cuda::atomic<float, cuda::thread_scope_block>), use(x.load()))
ROW(HstDev, (cuda::atomic_ref<int, cuda::thread_scope_device>), x.fetch_max(1))
ROW(HstDev, (cuda::barrier<cuda::thread_scope_device>), x.arrive_and_wait())
ROW(HstDev, (cuda::latch<cuda::thread_scope_device>), x.count_down())
ROW(HstDev, (cuda::binary_semaphore<cuda::thread_scope_device>), x.release())
ROW(HstDev, (cuda::pipeline<cuda::thread_scope_thread>), x.producer_acquire())
ROW(HstDev, (cuda::aligned_size_t<16>), use(static_cast<size_t>(x)))
ROW(HstDev, (cuda::access_property), use(static_cast<uint64_t>(x)))
WRAPPER((cuda::barrier<cuda::thread_scope_device, part>), x.arrive_and_wait())
WRAPPER((cuda::annotated_ptr<part, cuda::access_property::global>), use(x->value()))

#if CCCL_VERSION >= 3000000
ROW(HstDev, (cuda::maximum<>), use(x(1, 2)))
ROW(HstDev, (cuda::minimum<int>), use(x(1, 2)))
ROW(HstDev, (cs::bitset<70>), use(x.flip().count()))
ROW(HstDev, (cs::monostate), use(x == x))
ROW(HstDev, (cs::source_location), use(x.line()))
ROW(HstDev, (cs::default_sentinel_t), use(X(x)))
ROW(HstDev, (cs::strided_slice<int, int, int>), use(x.extent))
WRAPPER((cs::variant<int, part>), use(cs::get_if<1>(&x)->value()))
WRAPPER((cs::inplace_vector<part, 4>), use(x.front().value()))
WRAPPER((cs::ranges::subrange<part*>), use(x.front().value()))
WRAPPER((cs::back_insert_iterator<cs::inplace_vector<part, 4>>), x = part{}; use(part{}.value()))
WRAPPER((decltype(cuda::proclaim_return_type<int>(part{}))), use(x(1)))
WRAPPER((decltype(cuda::proclaim_copyable_arguments(part{}))), use(x(1)))
ROW(Hst, (cuda::stream_ref), use(x.priority()))
#endif

#if CCCL_VERSION >= 3002000
using numbers = cs::ranges::iota_view<int, int>;

ROW(HstDev, (cs::string_view), use(x.find('a')))
ROW(HstDev, (numbers), use(x.size()))
ROW(HstDev, (cs::ranges::iterator_t<numbers>), use(*++x))
ROW(HstDev, (cuda::fast_mod_div<unsigned>), use(7U / x))
ROW(HstDev, (cuda::counting_iterator<int>), use(x[2]))
ROW(HstDev, (cuda::discard_iterator), *x = 1)
ROW(HstDev, (cuda::strided_iterator<int*, int>), use(*++x))
ROW(Dev, (cuda::device::lane_mask), use(x.this_lane()))
WRAPPER((cs::ranges::transform_view<numbers, part>), use(x.front()))
WRAPPER((cs::ranges::iterator_t<cs::ranges::transform_view<numbers, part>>), use(*x))
WRAPPER((cs::ranges::single_view<part>), use(x.front().value()))
WRAPPER((cs::counted_iterator<part*>), use((*x).value()))
WRAPPER((cuda::constant_iterator<part>), use((*x).value()))
WRAPPER((cuda::transform_iterator<part, int*>), use(*x))
WRAPPER((cuda::transform_output_iterator<part, int*>), *x = 1)
WRAPPER((cuda::tabulate_output_iterator<part, int>), *x = 1)
WRAPPER((cuda::permutation_iterator<int*, cuda::transform_iterator<part, int*>>), use(*x))
WRAPPER((cuda::zip_iterator<int*, cuda::transform_iterator<part, int*>>), use(*x))
WRAPPER((cuda::zip_function<part>), use(x(cs::tuple(1, 2))))
WRAPPER((cuda::managed_mdspan<part, line>), use(x.data_handle()->value()))
WRAPPER((cuda::restrict_mdspan<part, line>), use(x.data_handle()->value()))
ROW(Hst, (cuda::stream), x.sync())
ROW(Hst, (cuda::event), x.sync())
ROW(Hst, (cuda::timed_event), x.sync())
ROW(Hst, (cuda::device_ref), use(x.name()))
ROW(Hst, (cuda::device_buffer<int>), x.destroy())
ROW(Hst, (cuda::device_memory_pool_ref), use(x.allocate_sync(8)))

// These check their side only at run time, so no call shows it.
static_assert(hstdev::host_only<cuda::host_mdspan<int, line>>);
static_assert(hstdev::device_only<cuda::device_mdspan<int, line>>);
static_assert(hstdev::device_only<cuda::device_buffer<int>::iterator>);
#endif

#if __has_include(<cuda/__mdspan/shared_memory_mdspan.h>)
static_assert(hstdev::device_only<cuda::shared_memory_mdspan<int, line>>);
#endif
