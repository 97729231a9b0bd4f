// hstdev beside what real programs include. It is also what the compile-only toolchains build.

#ifdef RUNTIME_BEFORE
#  include <cuda_runtime.h>
#endif
#ifdef WINDOWS_BEFORE
#  include <windows.h>
#endif
#ifdef TROUBLESOME_MACROS
// libstdc++ undefines min and max in its first header and cannot survive them after that, so its
// headers and libcu++'s come first. hstdev's then really meet the macros.
#  include <span>
#  include <stdexcept>
#  include <string>
#  if __has_include(<cuda/std/mdspan>)
#    include <cuda/std/mdspan>
#  endif
#  define min(a, b) \
    do not expand
#  define max(a, b) \
    do not expand
#  define check(condition) \
    do not expand
#endif

#include <hstdev/hstdev.hpp>

#if !defined(__HIP__) && !__has_include(<cuda_runtime_api.h>)
#  if defined(__host__) || defined(__device__)
#    error "hstdev must not define the tags of CUDA"
#  endif
#endif
#if defined(HST) || defined(DEV)
#  error "the short tags are opt-in"
#endif

#ifdef RUNTIME_AFTER
#  include <cuda_runtime.h>
#endif

// As after OpenCV's `using namespace cv`.
namespace vision::cuda {}
using namespace vision;

// Like <windows.h>'s PAINTSTRUCT, whose member of this name is no tag.
struct painter {
  void* hdc;
  int value() const { return 1; }
};

HSTDEV_DISPATCH((class C), (hstdev::hdc<C>),
  int total(const C& c, hstdev::guarded<C> = {}) {
    int sum = 0;
    for (const auto& x : c) sum += x.value();
    return sum;
  })

int on_host() {
  hstdev::hstdev_array<painter, 2> painters{};
  painters.fill({});
  return hstdev::with_hdc<hstdev::HDC::Hst>([&] { return total(painters); })();
}

#if defined(__CUDACC__) || defined(__HIP__)
struct lane {
  static constexpr hstdev::HDC hdc = hstdev::HDC::Dev;
  HSTDEV_DEVICE_ONLY int value() const { return static_cast<int>(threadIdx.x); }
};

__global__ void on_device(int* out, unsigned index) {
  hstdev::hstdev_array<lane, 2> lanes{};
  lanes.fill({});
  *out = total(lanes) + lanes[index].value();
}
#endif

#if __has_include(<cuda/std/mdspan>) && defined(__cpp_exceptions) && !defined(__HIP__)
void with_views(hstdev::host_view<int> values) {
  hstdev::transform(values, [](int x) { return -x; }, values);
}
#endif

#if defined(RUNTIME_BEFORE) || defined(RUNTIME_AFTER)
// The parentheses keep a macro named check away.
void with_runtime() { (hstdev::check)(cudaDeviceSynchronize()); }
#endif
