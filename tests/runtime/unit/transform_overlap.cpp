// transform refuses exactly those views whose result would depend on the order of its visits.

#include <catch2/catch_get_random_seed.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cstdint>
#include <map>
#include <numeric>

#include "support/transform_trial.hpp"

namespace overlap {

using trial::below;

template <class View, class Visit>
void for_each_byte(const View& view, Visit visit) {
  for_each_index(view.extents(), [&](const auto& index) {
    const auto* element = view.data_handle() + std::apply(view.mapping(), index);
    for (std::size_t i = 0; i < sizeof *element; ++i) {
      visit(reinterpret_cast<std::uintptr_t>(element) + i, index);
    }
  });
}

template <class Out, class In>
bool by_brute_force(const Out& out, const In& in) {
  std::map<std::uintptr_t, std::array<std::size_t, Out::rank()>> writer;
  bool found = false;
  for_each_byte(out, [&](auto byte, auto index) { found |= !writer.emplace(byte, index).second; });
  for_each_byte(
      in, [&](auto byte, auto index) { found |= writer.contains(byte) && writer[byte] != index; });
  return found;
}

template <class T, class Layout, std::size_t Rank>
auto random_view(trial::random_engine& random, std::byte* memory, shape<Rank> extents) {
  cuda::std::array<std::ptrdiff_t, Rank> strides{};
  for (auto& stride : strides) stride = static_cast<std::ptrdiff_t>(below(random, 25)) - 12;
  auto* data = reinterpret_cast<T*>(memory + below(random, 24) * alignof(T));
  using view = hstdev::host_view<T, Rank, Layout>;
  return view(data, typename view::mapping_type(extents, strides));
}

template <std::size_t Rank, class Out, class In, class OutLayout, class InLayout = OutLayout>
void check_random_views() {
  trial::random_engine random(Catch::getSeed());
  const std::vector untouched(2048, std::byte{1});
  constexpr int rounds = 3000;
  int refusals = 0;
  for (int round = 0; round < rounds; ++round) {
    std::vector memory = untouched;
    cuda::std::array<std::size_t, Rank> extents{};
    for (auto& extent : extents) extent = 1 + below(random, Rank == 1 ? 9 : 4);
    const auto out = random_view<Out, OutLayout, Rank>(random, memory.data(), shape<Rank>(extents));
    auto in = random_view<In, InLayout, Rank>(random, memory.data(), shape<Rank>(extents));
    if constexpr (std::is_same_v<OutLayout, InLayout>) {
      if (round % 2 == 0) in = {in.data_handle(), out.mapping()};
    }
    bool refused = false;
    try {
      hstdev::transform(out, trial::digest<Out>{}, in);
    } catch (const std::invalid_argument&) {
      refused = memory == untouched;
      ++refusals;
    }
    if (refused != by_brute_force(out, in)) FAIL("round " << round << " of rank " << Rank);
  }
  CHECK(refusals > rounds / 20);
  CHECK(refusals < rounds - rounds / 20);
}

template <class Side>
struct matrix {
  typename memory<Side>::template buffer<int> buffer{std::vector{1, 2, 3, 4, 5, 6, 7, 8}};

  // Two rows of two.
  auto part(std::size_t lowest, std::ptrdiff_t down, std::ptrdiff_t across) {
    using view = typename memory<Side>::template view<int, 2, layout_relaxed>;
    return view(buffer.data() + lowest, {shape<2>(2, 2), {down, across}});
  }
};

}  // namespace overlap

TEST_CASE("overlap is found as a look at every byte would") {
  using overlap::check_random_views;
  using std::uint32_t;
  using std::uint8_t;
  using triple = trial::blob<3, 1>;
  check_random_views<1, uint32_t, uint32_t, layout_relaxed>();
  check_random_views<2, uint32_t, uint32_t, layout_relaxed>();
  check_random_views<3, uint8_t, uint8_t, layout_relaxed>();
  check_random_views<2, uint32_t, uint8_t, layout_relaxed>();
  check_random_views<2, triple, uint32_t, layout_relaxed>();
  check_random_views<2, uint32_t, uint32_t, layout_opaque>();
  check_random_views<2, triple, uint32_t, layout_opaque, layout_relaxed>();
}

TEMPLATE_LIST_TEST_CASE("views with gaps may interleave but not overlap", "", sides) {
  using Catch::Matchers::ContainsSubstring;
  TestType::require();
  overlap::matrix<TestType> m;
  const auto left = m.part(0, 4, 1);
  const auto right = m.part(2, 4, 1);
  const auto first_row_twice = m.part(0, 0, 1);
  const auto transposed = m.part(0, 1, 4);
  const auto reversed = m.part(0, -4, -1);
  for (const auto& in : {first_row_twice, transposed, reversed}) {
    CHECK_THROWS_WITH(hstdev::transform(left, plus{}, right, in),
                      ContainsSubstring("input 2 overlaps the output"));
  }
  CHECK_THROWS_WITH(hstdev::transform(first_row_twice, plus{}, right, right),
                    ContainsSubstring("the output has one element at several indices"));
  hstdev::transform(left, plus{}, left, right);
  CHECK(m.buffer.to_host() == std::vector{4, 6, 3, 4, 12, 14, 7, 8});
}

// No search through 2^38 indices would end.
TEST_CASE("overlap of large slices is found without a look at their elements") {
  constexpr std::size_t n = std::size_t{1} << 19;
  using view = hstdev::host_view<char, 2, layout_relaxed>;
  const auto part = [](std::uintptr_t lowest, std::ptrdiff_t down, std::ptrdiff_t across) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): nothing is read
    return view(reinterpret_cast<char*>(4096 + lowest), {shape<2>(n, n), {down, across}});
  };
  using hstdev::detail::overlaps_out_of_step;
  const view left = part(0, 2 * n, 1);
  CHECK_FALSE(hstdev::detail::repeats_an_element(left));
  CHECK_FALSE(overlaps_out_of_step(left, left));
  CHECK_FALSE(overlaps_out_of_step(left, part(n, 2 * n, 1)));
  CHECK_FALSE(overlaps_out_of_step(left, part(n, 1, 2 * n)));
  CHECK_FALSE(overlaps_out_of_step(part(0, 2 * n, 2), part(1, 2 * n, 2)));
  CHECK(overlaps_out_of_step(left, part(n - 1, 2 * n, 1)));
  CHECK(overlaps_out_of_step(left, part(0, 1, 2 * n)));
}
