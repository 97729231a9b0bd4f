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

// As thresholds for the kernels that give a thread several elements.
constexpr std::size_t whenever_possible = 1;
constexpr std::size_t never = ~std::size_t{0};

// One dimension is long enough for packs, and the others are short, often 1. Or two are long enough
// for tiles, and for more than one band of rows.
template <std::size_t Rank>
shape<Rank> random_shape(random_engine& random) {
  cuda::std::array<std::size_t, Rank> extents{};
  for (auto& extent : extents) extent = 1 + below(random, 4);
  const std::size_t longest = below(random, 2) == 0 ? Rank - 1 : below(random, Rank);
  if (Rank > 1 && below(random, 3) == 0) {
    extents[longest] = 1 + below(random, 150);
    extents[(longest + 1) % Rank] = 1 + below(random, 80);
  } else {
    extents[longest] = 1 + below(random, below(random, 4) == 0 ? 40 : Rank == 1 ? 2500 : 900);
  }
  return shape<Rank>(extents);
}

// Strides are mostly pitched rows, aligned or not, and sometimes in any order or with gaps.
template <class Stride, std::size_t Rank>
auto random_strides(random_engine& random, shape<Rank> extents, bool aligned) {
  std::array<std::size_t, Rank> order{};
  std::iota(order.rbegin(), order.rend(), 0);
  if (below(random, 4) == 0) std::shuffle(order.begin(), order.end(), random);
  cuda::std::array<Stride, Rank> strides{};
  std::size_t stride = below(random, 6) == 0 ? 2 + below(random, 2) : 1;
  for (const std::size_t r : order) {
    strides[r] = static_cast<Stride>(stride);
    stride *= extents.extent(r);
    stride += aligned ? (0 - stride) % 16 : below(random, 2) * below(random, 20);
  }
  return strides;
}

// A relaxed layout also runs backwards, and repeats where it may.
template <class Layout, std::size_t Rank>
auto random_mapping(random_engine& random, shape<Rank> extents, bool aligned, bool may_repeat) {
  using mapping = typename Layout::template mapping<shape<Rank>>;
  if constexpr (std::is_same_v<Layout, layout_stride>) {
    return mapping(extents, random_strides<std::size_t, Rank>(random, extents, aligned));
  } else if constexpr (std::is_same_v<Layout, layout_relaxed>) {
    auto strides = random_strides<std::ptrdiff_t, Rank>(random, extents, aligned);
    for (auto& stride : strides) {
      if (below(random, 6) == 0) stride = -stride;
      if (may_repeat && below(random, 3) == 0) stride = 0;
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
                    bool aligned, bool is_input) {
  auto mapping = random_mapping<Layout, Rank>(random, extents, aligned, is_input);
  const std::size_t offset = aligned ? 0 : below(random, 160 / alignof(T)) * alignof(T);
  return is_input ? input<Side, T>(random, mapping, offset)
                  : output<Side, T>(random, mapping, offset);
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
    auto out = random_operand<Side, Rank>(Out{}, random, extents, aligned, false);
    CAPTURE(round, Rank, sizeof...(In), sizeof(typename Out::element));
    REQUIRE(matches_plain_loop(
        round % 10 == 9 ? never : whenever_possible, out,
        or_output(random_operand<Side, Rank>(In{}, random, extents, aligned, true), out)...));
  }
}

template <class Side, class Out, class A, class B>
void check_every_misalignment() {
  random_engine random(Catch::getSeed());
  for (std::size_t out = 0; out < 16; out += alignof(Out)) {
    for (std::size_t a = 0; a < 16; a += alignof(A)) {
      for (std::size_t b = 0; b < 16; b += alignof(B)) {
        const layout_right::mapping<shape<1>> line(shape<1>(600 + below(random, 64)));
        CAPTURE(out, a, b, sizeof(Out));
        REQUIRE(matches_plain_loop(whenever_possible, output<Side, Out>(random, line, out),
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
  check_random_shapes<TestType, 3, strided_words, of<blob<48, 8>, layout_stride>>();
}

TEMPLATE_LIST_TEST_CASE("transform matches a loop for repeated and reversed views", "",
                        trial_sides) {
  TestType::require();
  using relaxed_bytes = of<uint8_t, layout_relaxed>;
  using relaxed_words = of<uint32_t, layout_relaxed>;
  check_random_shapes<TestType, 1, of<uint16_t>, relaxed_bytes>();
  check_random_shapes<TestType, 2, of<uint32_t>, relaxed_words, relaxed_bytes>();
  check_random_shapes<TestType, 3, relaxed_words, of<uint64_t, layout_relaxed>, in_place>();
}

// A pack or a tile has room for a result, but not the value that it replaces.
TEMPLATE_LIST_TEST_CASE("transform matches a loop for an element with its own assignment", "",
                        trial_sides) {
  TestType::require();
  check_random_shapes<TestType, 1, of<half_kept>, of<uint32_t>>();
  check_random_shapes<TestType, 2, of<half_kept, layout_stride>, of<uint8_t, layout_stride>>();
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

TEMPLATE_LIST_TEST_CASE("transform matches a loop for short rows", "", trial_sides) {
  TestType::require();
  random_engine random(Catch::getSeed());
  for (std::size_t rows = 1; rows <= 100; ++rows) {
    const layout_stride::mapping<shape<2>> triples(shape<2>(rows, 3),
                                                   cuda::std::array<std::size_t, 2>{4, 1});
    CAPTURE(rows);
    auto out = output<TestType, uint8_t>(random, triples, 1);
    REQUIRE(matches_plain_loop(whenever_possible, out, input<TestType, uint8_t>(random, triples, 0),
                               out));
  }
}

TEMPLATE_LIST_TEST_CASE("transform matches a loop for extreme shapes", "", trial_sides) {
  TestType::require();
  random_engine random(Catch::getSeed());
  // Longer than a grid may be in y or z.
  constexpr std::size_t n = 200'003;
  for (const shape<3> extents : {shape<3>(n, 1, 1), shape<3>(1, n, 1), shape<3>(1, 1, n),
                                 shape<3>(n, 2, 3), shape<3>(2, n, 2), shape<3>(1, 1, 1)}) {
    CAPTURE(extents.extent(0), extents.extent(1), extents.extent(2));
    const auto strided = [&] {
      return random_mapping<layout_stride, 3>(random, extents, false, false);
    };
    CHECK(matches_plain_loop(whenever_possible, output<TestType, uint32_t>(random, strided(), 4),
                             input<TestType, uint8_t>(random, strided(), 1)));
  }
}

}  // namespace trial
