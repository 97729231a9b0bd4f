// transform's kernels for each size of element and each rank. registers.cmake reads them.

#include <hstdev/transform.hpp>

#include <cstdint>

extern "C" __global__ void control(int* values) {
  int table[64] = {};
  ++table[values[0]];
  values[0] = table[values[1]];
}

template <class Out>
struct sum {
  template <class... In>
  __device__ Out operator()(In... in) const {
    return static_cast<Out>((1 + ... + in));
  }
};

template <class T, std::size_t Rank>
using strided = hstdev::device_view<T, Rank, cuda::std::layout_stride>;

template <class Out, class... In>
void run(Out out, In... in) {
  hstdev::transform(out, sum<typename Out::value_type>{}, in...);
}

template <class Out, class... In>
struct in_each_rank {
  static void line(hstdev::device_view<Out> out, hstdev::device_view<In>... in) { run(out, in...); }
  static void matrix(strided<Out, 2> out, strided<In, 2>... in) { run(out, in...); }
  static void volume(strided<Out, 3> out, strided<In, 3>... in) { run(out, in...); }
};

// nvcc never finishes this if it takes exponential time to join the results.
struct long_chain {
  __device__ std::uint8_t operator()(unsigned state) const {
    for (int i = 0; i < 64; ++i) state = state * 1664525U + (state >> 13);
    return static_cast<std::uint8_t>(state);
  }
};

void scramble(hstdev::device_view<std::uint8_t> bytes) {
  hstdev::transform(bytes, long_chain{}, bytes);
}

template struct in_each_rank<std::uint8_t>;
template struct in_each_rank<std::uint8_t, std::uint8_t, std::uint8_t>;
template struct in_each_rank<bool, float>;
template struct in_each_rank<std::uint16_t, float>;
template struct in_each_rank<float, std::uint8_t, std::uint8_t>;
template struct in_each_rank<float, float, float, float, float>;
template struct in_each_rank<double, double, double>;
