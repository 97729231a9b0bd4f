// Views with Thrust's algorithms, and from the toolkit's containers.

#include <hstdev/thrust.hpp>

#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/fill.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/iterator/reverse_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/transform_output_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/random.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/transform_reduce.h>
#include <thrust/tuple.h>

#include "support/memory.hpp"

#if THRUST_MAJOR_VERSION >= 3  // an older one triggers -Wconversion
#  include <thrust/shuffle.h>
#endif
#if __has_include(<cuda/mdspan>)
#  include <cuda/mdspan>
#endif
#if __has_include(<cuda/buffer>)
#  include <cuda/buffer>
#  include <cuda/memory_pool>
#endif

namespace with_thrust {

// Adds 100 on the GPU.
struct tell_side {
  HSTDEV_HOST_DEVICE int operator()(int x) const {
    HSTDEV_ON_DEVICE(x += 100;)
    return x;
  }
};

struct ascending {
  HSTDEV_HOST_DEVICE bool operator()(int a, int b) const { return a < b; }
};

struct product {
  template <class Pair>
  HSTDEV_HOST_DEVICE int operator()(const Pair& pair) const {
    return thrust::get<0>(pair) * thrust::get<1>(pair);
  }
};

template <class View>
int sum_that_tells_side(const View& view) {
  return thrust::transform_reduce(view.begin(), view.end(), tell_side{}, 0, plus{});
}

template <class System, class... Iterators>
constexpr bool are_in(Iterators... /*iterators*/) {
  return (std::is_same_v<typename thrust::iterator_system<Iterators>::type, System> && ...);
}

template <class System, class View>
bool is_in_with_its_adaptors(const View& view) {
  const auto it = view.begin();
  const auto told = thrust::make_transform_iterator(it, tell_side{});
  return are_in<System>(it, told, thrust::make_reverse_iterator(it),
                        thrust::make_reverse_iterator(told),
                        thrust::make_permutation_iterator(it, it),
                        thrust::make_transform_output_iterator(it, tell_side{}),
                        thrust::make_zip_iterator(thrust::make_tuple(it, told)));
}

}  // namespace with_thrust

TEST_CASE("Thrust takes each view and its adaptors for the right side") {
  using with_thrust::is_in_with_its_adaptors;
  CHECK(is_in_with_its_adaptors<thrust::host_system_tag>(hstdev::host_view<int>()));
  CHECK(is_in_with_its_adaptors<thrust::device_system_tag>(hstdev::device_view<int>()));
  CHECK(is_in_with_its_adaptors<thrust::device_system_tag>(hstdev::managed_view<int>()));
}

TEMPLATE_LIST_TEST_CASE("Thrust runs on a view's side with no policy", "", sides) {
  TestType::require();
  typename memory<TestType>::template buffer<int> buffer(std::vector{3, 1, 4, 2});
  const typename memory<TestType>::template view<int> values(buffer.data(), 4);
  CHECK(with_thrust::sum_that_tells_side(values) == (std::is_same_v<TestType, gpu> ? 410 : 10));
  const auto pairs = thrust::make_zip_iterator(thrust::make_tuple(values.begin(), values.begin()));
  CHECK(thrust::transform_reduce(pairs, pairs + 4, with_thrust::product{}, 0, plus{}) == 30);
#if THRUST_MAJOR_VERSION >= 3
  // The engine must reach the algorithm as it was given, not const.
  thrust::default_random_engine engine;
  thrust::shuffle(values.begin(), values.end(), engine);
#endif
  thrust::sort(values.begin(), values.end(), with_thrust::ascending{});
  CHECK(thrust::inclusive_scan(values.begin(), values.end(), values.begin()) == values.end());
  CHECK(buffer.to_host() == std::vector{1, 3, 6, 10});
}

TEMPLATE_LIST_TEST_CASE("Thrust returns a position in a view", "", sides) {
  TestType::require();
  // As wide as an index, or initcheck reports that Thrust copies the padding between the two.
  typename memory<TestType>::template buffer<double> buffer(std::vector{3.0, 1.0, 4.0, 2.0});
  const typename memory<TestType>::template view<double> values(buffer.data(), 4);
  CHECK(thrust::max_element(values.begin(), values.end()) - values.begin() == 2);
}

TEMPLATE_LIST_TEST_CASE("Thrust's adaptors keep a view's side", "", sides) {
  TestType::require();
  typename memory<TestType>::template buffer<int> buffer(std::vector{1, 2});
  const typename memory<TestType>::template view<int> values(buffer.data(), 2);
  const auto told = thrust::make_transform_iterator(values.begin(), with_thrust::tell_side{});
  const auto backwards = thrust::make_reverse_iterator(told + 2);
  const int expected = std::is_same_v<TestType, gpu> ? 203 : 3;
  CHECK(thrust::reduce(told, told + 2) == expected);
  CHECK(thrust::reduce(backwards, backwards + 2) == expected);
}

TEST_CASE("Thrust copies between views of the two sides") {
  require_gpu();
  thrust::device_vector<float> d(3);
  const hstdev::device_view values(d);
  std::vector<float> numbers{1, 2, 4};
  const hstdev::host_view on_host(numbers);
  thrust::copy(on_host.begin(), on_host.end(), values.begin());
  const float sum = thrust::reduce(values.begin(), values.end());
  CHECK(sum == 7);
  thrust::copy_n(values.begin() + 1, 2, numbers.begin());
  CHECK(numbers == std::vector<float>{2, 4, 4});
}

TEST_CASE("a policy sets the stream of Thrust over a view") {
  require_gpu();
  const device_buffer<int> buffer(std::vector{1, 1});
  const hstdev::device_view values(buffer.data(), 2);
  // What runs on a stream that is being captured leaves a node in the graph, and nothing else.
  hstdev::check(cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeGlobal));
  thrust::fill(thrust::cuda::par_nosync.on(cudaStreamPerThread), values.begin(), values.end(), 2);
  cudaGraph_t graph{};
  hstdev::check(cudaStreamEndCapture(cudaStreamPerThread, &graph));
  std::size_t nodes = 0;
  hstdev::check(cudaGraphGetNodes(graph, nullptr, &nodes));
  hstdev::check(cudaGraphDestroy(graph));
  CHECK(nodes == 1);
  CHECK(buffer.to_host() == std::vector{1, 1});
}

TEST_CASE("a managed_view works on both sides and prefers the GPU") {
  require_gpu();
  constexpr std::size_t count = 2;
  int* pinned = nullptr;
  hstdev::check(cudaMallocHost(&pinned, count * sizeof(int)));
  pinned[0] = pinned[1] = 1;
  const hstdev::managed_view<int> values(pinned, count);
  hstdev::transform(values, plus{}, values, values);
  hstdev::transform(values, with_thrust::tell_side{}, values);
  CHECK(values(1) == 102);
  CHECK(with_thrust::sum_that_tells_side(values) == 404);
  CHECK(with_thrust::sum_that_tells_side(hstdev::host_view<int>(values)) == 204);
  CHECK(thrust::reduce(thrust::host, values.begin(), values.end()) == 204);
  hstdev::check(cudaFreeHost(pinned));
}

TEST_CASE("a device_view is made from Thrust's vector and pointer") {
  using hstdev::device_view;
  using vector = thrust::device_vector<int>;
  STATIC_CHECK(
      std::is_same_v<decltype(device_view(std::declval<const vector&>())), device_view<const int>>);
  STATIC_CHECK(!std::is_constructible_v<device_view<int>, const vector&>);
  STATIC_CHECK(!std::is_constructible_v<device_view<int>, vector>);
  STATIC_CHECK(!std::is_constructible_v<hstdev::host_view<int>, vector&>);
  int values[6] = {};
  const device_view matrix(thrust::device_pointer_cast(values + 0), 2, 3);
  STATIC_CHECK(std::is_same_v<decltype(matrix), const device_view<int, 2>>);
  CHECK(matrix.data_handle() == values);
  CHECK(matrix.extent(1) == 3);
}

TEST_CASE("a device_view is made from a cuda::device_mdspan") {
#if __has_include(<cuda/__mdspan/host_device_mdspan.h>)
  using extents = cuda::std::dextents<int, 2>;
  STATIC_CHECK(
      !std::is_constructible_v<hstdev::host_view<int, 2>, cuda::device_mdspan<int, extents>>);
  STATIC_CHECK(
      !std::is_constructible_v<hstdev::device_view<int, 2>, cuda::host_mdspan<int, extents>>);
  require_gpu();
  const device_buffer<int> buffer(std::vector{1, 2});
  const hstdev::device_view view = cuda::device_mdspan<int, extents>(buffer.data(), 1, 2);
  hstdev::transform(view, plus{}, view, view);
  CHECK(buffer.to_host() == std::vector{2, 4});
#else
  SKIP("it needs CCCL 3.1, for cuda::device_mdspan");
#endif
}

TEST_CASE("a cuda::device_buffer makes a device_view and no host_view") {
#if __has_include(<cuda/buffer>)
  using buffer = cuda::device_buffer<int>;
  STATIC_CHECK(std::is_same_v<decltype(hstdev::device_view(std::declval<buffer&>())),
                              hstdev::device_view<int>>);
  STATIC_CHECK(!std::is_constructible_v<hstdev::host_view<int>, buffer&>);
  STATIC_CHECK(!std::is_constructible_v<hstdev::host_view<const int>, const buffer&>);
  require_gpu();
  // libcu++ calls the driver, for which this stream is one of the current context.
  hstdev::check(cudaSetDevice(0));
  const cuda::stream_ref stream(cudaStreamPerThread);
  buffer ones =
      cuda::make_buffer<int>(stream, cuda::device_default_memory_pool(cuda::device_ref(0)), 3, 1);
  stream.sync();
  CHECK(with_thrust::sum_that_tells_side(hstdev::device_view(ones)) == 303);
#else
  SKIP("it needs CCCL 3.2, for cuda::device_buffer");
#endif
}
