// Seeded property tests of transform. `--rng-seed` replays a failure.

#include <catch2/catch_get_random_seed.hpp>
#include <cstdint>
#include <numeric>

#include "support/transform_trial.hpp"

namespace trial {

#ifdef TRIAL_SIDES
using trial_sides = TRIAL_SIDES;
#else
using trial_sides = sides;
#endif

using cuda::std::layout_left;
using cuda::std::layout_right;
using cuda::std::layout_stride;
using std::uint16_t;
using std::uint32_t;
using std::uint64_t;
using std::uint8_t;

template <std::size_t Rank>
using shape = cuda::std::dextents<std::size_t, Rank>;

// One dimension is long enough for packs, and the others are short, often 1.
template <std::size_t Rank>
shape<Rank> random_shape(random_engine& random) {
  cuda::std::array<std::size_t, Rank> extents{};
  for (auto& extent : extents) extent = 1 + below(random, 4);
  const std::size_t longest = below(random, 2) == 0 ? Rank - 1 : below(random, Rank);
  extents[longest] = 1 + below(random, below(random, 4) == 0 ? 40 : 900);
  return shape<Rank>(extents);
}

// Strides are mostly pitched rows, aligned or not, and sometimes in any order or with gaps.
template <class Layout, std::size_t Rank>
auto random_mapping(random_engine& random, shape<Rank> extents, bool aligned) {
  using mapping = typename Layout::template mapping<shape<Rank>>;
  if constexpr (std::is_same_v<Layout, layout_stride>) {
    std::array<std::size_t, Rank> order{};
    std::iota(order.rbegin(), order.rend(), 0);
    if (below(random, 5) == 0) std::shuffle(order.begin(), order.end(), random);
    cuda::std::array<std::size_t, Rank> strides{};
    std::size_t stride = below(random, 6) == 0 ? 2 + below(random, 2) : 1;
    for (const std::size_t r : order) {
      strides[r] = stride;
      stride *= extents.extent(r);
      stride += aligned ? (0 - stride) % 16 : below(random, 2) * below(random, 20);
    }
    return mapping(extents, strides);
  } else {
    return mapping(extents);
  }
}

template <class T, class Layout = layout_right>
struct of {
  using element = T;
  using layout = Layout;
};

template <class Side, std::size_t Rank, class T, class Layout>
auto random_operand(of<T, Layout> /*kind*/, random_engine& random, shape<Rank> extents,
                    bool aligned, std::size_t margin) {
  auto mapping = random_mapping<Layout, Rank>(random, extents, aligned);
  const std::size_t offset = aligned ? 0 : below(random, 160 / alignof(T)) * alignof(T);
  return operand<Side, T, decltype(mapping)>(random, mapping, offset, margin);
}

// Stands for an input that is the output.
struct in_place {};

template <class Side, std::size_t Rank, class... Unused>
in_place random_operand(in_place kind, const Unused&... /*unused*/) {
  return kind;
}

template <class In, class Out>
auto& or_output([[maybe_unused]] In&& in, [[maybe_unused]] Out& out) {
  if constexpr (std::is_same_v<In, in_place>) {
    return out;
  } else {
    In& lvalue = in;  // C++23 would move `in` itself
    return lvalue;
  }
}

template <class Side, std::size_t Rank, class Out, class... In>
void check_random_shapes() {
  random_engine random(Catch::getSeed());
  for (int round = 0; round < 60; ++round) {
    const shape<Rank> extents = random_shape<Rank>(random);
    const bool aligned = round % 3 == 0;
    auto out = random_operand<Side, Rank>(Out{}, random, extents, aligned, 64);
    CAPTURE(round, Rank, sizeof...(In), sizeof(typename Out::element));
    REQUIRE(matches_plain_loop(
        out, or_output(random_operand<Side, Rank>(In{}, random, extents, aligned, 0), out)...));
  }
}

template <class Side, class Out, class A, class B>
void check_every_misalignment() {
  random_engine random(Catch::getSeed());
  for (std::size_t out = 0; out < 16; out += alignof(Out)) {
    for (std::size_t a = 0; a < 16; a += alignof(A)) {
      for (std::size_t b = 0; b < 16; b += alignof(B)) {
        const layout_right::mapping<shape<1>> line(shape<1>(200 + below(random, 64)));
        CAPTURE(out, a, b, sizeof(Out));
        REQUIRE(matches_plain_loop(output<Side, Out>(random, line, out),
                                   input<Side, A>(random, line, a),
                                   input<Side, B>(random, line, b)));
      }
    }
  }
}

TEMPLATE_LIST_TEST_CASE("transform matches a loop for mixed element types", "", trial_sides) {
  TestType::require();
  check_random_shapes<TestType, 1, of<uint8_t>>();
  check_random_shapes<TestType, 1, of<uint64_t>, of<uint8_t>>();
  check_random_shapes<TestType, 2, of<uint8_t>, of<uint32_t>, of<uint16_t>>();
  check_random_shapes<TestType, 3, of<blob<16, 16>>, of<uint8_t>, of<uint64_t>, of<blob<16, 4>>>();
  check_random_shapes<TestType, 1, of<blob<3, 1>>, of<blob<3, 1>>, of<uint32_t>>();
  check_random_shapes<TestType, 1, of<blob<4, 1>>, of<blob<2, 1>>>();
}

TEMPLATE_LIST_TEST_CASE("transform matches a loop for mixed layouts", "", trial_sides) {
  TestType::require();
  using strided_bytes = of<uint8_t, layout_stride>;
  using strided_words = of<uint32_t, layout_stride>;
  check_random_shapes<TestType, 1, strided_words, of<uint32_t>>();
  check_random_shapes<TestType, 2, strided_bytes, strided_bytes, strided_bytes>();
  check_random_shapes<TestType, 3, strided_words, strided_bytes>();
  check_random_shapes<TestType, 3, strided_words>();
  check_random_shapes<TestType, 2, of<uint8_t, layout_left>, of<uint8_t>, strided_bytes>();
  check_random_shapes<TestType, 3, of<uint32_t>, of<uint8_t, layout_left>>();
  check_random_shapes<TestType, 2, of<uint64_t, layout_left>, of<uint8_t, layout_left>>();
  check_random_shapes<TestType, 2, of<blob<3, 1>, layout_stride>, of<blob<12, 4>>>();
}

TEMPLATE_LIST_TEST_CASE("transform matches a loop in place", "", trial_sides) {
  TestType::require();
  check_random_shapes<TestType, 1, of<uint8_t>, in_place, of<uint8_t>>();
  check_random_shapes<TestType, 2, of<uint8_t, layout_stride>, of<uint8_t>, in_place>();
}

TEMPLATE_LIST_TEST_CASE("transform matches a loop at every misalignment", "", trial_sides) {
  TestType::require();
  check_every_misalignment<TestType, uint8_t, uint8_t, uint8_t>();
  check_every_misalignment<TestType, uint8_t, uint32_t, uint16_t>();
  check_every_misalignment<TestType, uint64_t, blob<8, 1>, uint8_t>();
}

TEMPLATE_LIST_TEST_CASE("transform matches a loop for extreme shapes", "", trial_sides) {
  TestType::require();
  random_engine random(Catch::getSeed());
  // Longer than a grid may be in y or z.
  constexpr std::size_t n = 200'003;
  for (const shape<3> extents : {shape<3>(n, 1, 1), shape<3>(1, n, 1), shape<3>(1, 1, n),
                                 shape<3>(n, 2, 3), shape<3>(2, n, 2), shape<3>(1, 1, 1)}) {
    CAPTURE(extents.extent(0), extents.extent(1), extents.extent(2));
    const auto strided = [&] { return random_mapping<layout_stride, 3>(random, extents, false); };
    CHECK(matches_plain_loop(output<TestType, uint32_t>(random, strided(), 4),
                             input<TestType, uint8_t>(random, strided(), 1)));
  }
}

}  // namespace trial
