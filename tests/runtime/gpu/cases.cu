// Faults that people report against CUDA libraries, written with hstdev. These are the ones whose
// right outcome is a program that runs; diagnostics/mistakes/reported_faults.cu has those that must
// not.

#include <hstdev/hstdev.hpp>

#include <string>
#include <utility>
#include <vector>

#include "support/callers.hpp"
#include "support/sides.hpp"
#include "support/types.hpp"

namespace {

struct parsed_cost {
  std::string text;
  int value() const { return std::stoi(text); }
};

HSTDEV_DISPATCH((class T), (hstdev::hdc<T>),
  int round_trip(const T& leg) { return 2 * leg.value(); })

HSTDEV_DISPATCH((class Iterator), (hstdev::hdc<Iterator>),
  int count_odd(Iterator first, Iterator last) {
    int count = 0;
    for (; first != last; ++first) count += *first & 1;
    return count;
  })

struct record {
  std::string id;
};

template <class T>
struct holder {
  T item;
  HSTDEV_DISPATCH_MEMBER((hstdev::hdc<T>), (explicit holder(T from)), : item(std::move(from)) {})
  HSTDEV_DISPATCH_MEMBER((hstdev::hdc<T>), (~holder()), {})
};

using outcomes = hstdev::hstdev_array<int, 4>;

__global__ void use_each_helper(outcomes* out) {
  int sum = 0;
  repeat(3, hstdev::with_hdc<HDC::Dev>([&](int i) { sum += i; }));
  const int numbers[] = {1, 2, 3, 4};
  *out = {round_trip(shared_type{3}), sum, count_odd(numbers, numbers + 4), holder<int>(4).item};
}

// One name for "store in place" and "launch a kernel that stores": an overload for each side.
template <class T>
HSTDEV_DEVICE_ONLY void store(T& place, T value) {
  place = value;
}

template <class T>
__global__ void store_kernel(hstdev::device_view<T> place, T value) {
  store(place(0), value);
}

template <class T>
void store(hstdev::device_view<T> place, T value) {
  store_kernel<<<1, 1>>>(place, value);
}

}  // namespace

TEST_CASE("helpers that kernels use also take host-only arguments") {
  CHECK(round_trip(parsed_cost{"5"}) == 10);

  std::string letters;
  repeat(3, [&](int i) { letters.push_back(static_cast<char>('a' + i)); });
  CHECK(letters == "abc");

  const std::vector<int> numbers{1, 2, 3, 4};
  CHECK(count_odd(numbers.begin(), numbers.end()) == 2);

  CHECK(holder<record>(record{"nine"}).item.id == "nine");
}

TEST_CASE("helpers that take host-only arguments also run in a kernel") {
  require_gpu();
  CHECK(result_of(use_each_helper) == outcomes{6, 3, 2, 4});
}

TEST_CASE("a kernel template launched from a host overload is in the program") {
  require_gpu();
  const device_buffer<int> place(1);
  store(hstdev::device_view(place.data(), 1), 5);
  finish_kernel();
  CHECK(place.to_host().front() == 5);
}
