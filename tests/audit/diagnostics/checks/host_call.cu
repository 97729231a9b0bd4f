// Device code that reaches a host function. Without the audit, each of these builds.

#include <cerrno>
#include <cmath>
#include <cstdlib>
#include <geometry.hpp>
#include <string>

#include "support/annotation.hpp"

using hstdev::HDC;

struct tile {
  static constexpr HDC hdc = HDC::HstDev;
  float side;
  BOTH_UNLESS_WRONG float area() const { return side * side; }
};

BOTH_UNLESS_WRONG inline int look_up(int key) { return key + 1; }

struct key {
  static constexpr HDC hdc = HDC::HstDev;
  int number;
  BOTH_UNLESS_WRONG constexpr int get() const { return number != 0 ? look_up(number) : 0; }  // get
};

struct record {
  static constexpr HDC hdc = HDC::HstDev;
#if WRONG
  std::string name;
#endif
  int number;
};

HSTDEV_DISPATCH((class T), (hstdev::hdc<T>), int through_copy(const T& x) { return T(x).number; })  // copy
HSTDEV_DISPATCH((class T), (hstdev::hdc<T>), int get(const T& x) { return x.get(); })

template <class T>
__host__ __device__ T jitter(T x) {
#if WRONG
  errno = 0;    // errno
  x += rand();  // rand
#endif
  return std::sqrt(x) / x;
}

template <class T>
__host__ __device__ float area_of(const T& shape) {
  return shape.area();  // area
}

template <class T>
__host__ __device__ int through_pointer(T x) {
  int (*volatile function)(T) = look_up;  // address
  return function(x);
}

template <class T>
__host__ __device__ int into_loop(T x) {
  goto inside;
  while (x < 9) {
    x += look_up(x);  // loop
  inside:
    ++x;
  }
  return x;
}

template <class T>
__host__ __device__ int three_way(const T& a, const T& b) {
  return (a <=> b) != 0;  // three way
}

template <class T>
struct version {
  T number;
};

template <class T>
BOTH_UNLESS_WRONG int operator<=>(version<T> a, version<T> b) {
  return a.number - b.number;
}

struct figure {
  __host__ __device__ virtual float size() const { return 0; }
};

template <class T>
struct holder : figure {
  T shape{};
  __host__ __device__ float size() const override { return shape.area(); }  // virtual
};

__global__ void kernel([[maybe_unused]] const record* records, float* out) {
#ifdef MEMBER
  // error: cu:@area@: error: device code calls host function 'tile::area\(\) const'
  // error: cu:@member@: note: called from kernel 'kernel\(record const\*, float\*\)'
  // error: cu:@launch@: note: launched from 'main'
  // error: hstdev-audit: note: .*Mark it __host__ __device__
  *out = area_of(tile{*out});  // member
#elif defined(C_FUNCTION)
  // error: cu:@errno@: error: device code calls host function '__errno_location'
  // error: cu:@rand@: error: device code calls host function 'rand'
  *out = jitter(*out);
#elif defined(ADDRESS)
  // error: cu:@address@: error: device code takes the address of host function 'look_up\(int\)'
  *out = through_pointer(1);
#elif defined(VIRTUAL_FUNCTION)
  // error: cu:@virtual@: error: device code calls host function 'tile::area\(\) const'
  // error: cu:@construction@: note: used by kernel
  const holder<tile> held{};  // construction
  const figure* volatile unknown = &held;
  *out = unknown->size();
#elif defined(IMPLICIT_COPY)
  // error: error: device code calls host function 'std::basic_string<.*>::basic_string\(
  // error: error: device code calls host function 'std::basic_string<.*>::~basic_string\(
  // error: cu:@copy@: note: called from 'through_copy<record>
  *out = through_copy(*records);
#elif defined(RELAXED_CONSTEXPR)
  // flags: --expt-relaxed-constexpr
  // error: cu:@get@: error: device code calls host function 'look_up\(int\)'
  *out = get(key{records->number});
#elif defined(SYSTEM_HEADER)
  // error: geometry.hpp:[89]: error: device code calls host function 'tile::area\(\) const'
  // error: cu:@library@: note: called from kernel
  *out = doubled_area(tile{*out});  // library
#elif defined(JUMP_INTO_A_LOOP)
  // error: cu:@loop@: error: device code calls host function 'look_up\(int\)' \[host-call\]
  *out = into_loop(records->number);
#elif defined(THREE_WAY_OPERATOR)
  // error: cu:@three way@: error: device code calls host function 'operator<=><int>\(version<int>, version<int>\)'
  *out = three_way(version<int>{1}, version<int>{records->number});
#elif !WRONG
  *out = static_cast<float>(into_loop(1) + three_way(version<int>{1}, version<int>{2}));
  const holder<tile> held{};
  *out =
      area_of(tile{*out}) + jitter(*out) + doubled_area(tile{*out}) +
      static_cast<const figure*>(&held)->size() +
      static_cast<float>(through_pointer(1) + through_copy(*records) + get(key{records->number}));
#endif
}

#ifdef CALLABLE_FROM_ANOTHER_FILE
// flags: -rdc=true
// error: cu:@area@: error: device code calls host function 'tile::area\(\) const'
// error: cu:@exported@: note: called from 'exported\(\)'
// error: cu:@exported@: note: 'exported\(\)' counts as reached: under -rdc a kernel of another file
// error: note: 'tile::area' is declared here, without __device__
__device__ float exported() { return area_of(tile{}); }  // exported
#elif defined(KEPT_BY_AN_ATTRIBUTE)
// error: cu:@area@: error: device code calls host function 'tile::area\(\) const'
// error: cu:@attribute@: note: 'kept\(\)' counts as reached: it is kept in the device code
__attribute__((used)) __device__ float kept() { return area_of(tile{}); }  // attribute
#elif defined(KEPT_BY_AN_OPTION)
// flags: --keep-device-functions
// error: cu:@area@: error: device code calls host function 'tile::area\(\) const'
// error: cu:@option@: note: 'kept\(\)' counts as reached: it is kept in the device code
__device__ float kept() { return area_of(tile{}); }  // option
#elif defined(KEPT_IN_A_VARIABLE)
// error: cu:@area@: error: device code calls host function 'tile::area\(\) const'
// error: cu:@variable@: note: used by 'callback'
// error: note: 'callback' counts as reached: the host can fetch the addresses in this variable
__device__ float (*callback)(const tile&) = area_of<tile>;  // variable
#elif !WRONG
__attribute__((used)) __device__ float kept() { return area_of(tile{}); }
#endif

int main() {
  kernel<<<1, 1>>>(nullptr, nullptr);  // launch
}
