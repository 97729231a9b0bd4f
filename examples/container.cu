// A container whose constructors and destructor run wherever those of its element do.

#include "gpu_support.hpp"

#include <hstdev/hstdev.hpp>

#include <string>

template <class T>
class box {
 public:
  static constexpr hstdev::HDC hdc = hstdev::hdc<T>;

  HSTDEV_DISPATCH_MEMBER((hstdev::hdc<T>), (explicit box(const T& item, hstdev::guarded<T> = {})),
    : item_(new T(item)) {})
  HSTDEV_DISPATCH_MEMBER((hstdev::hdc<T>), (box(const box& other, hstdev::guarded<T> = {})),
    : item_(new T(*other.item_)) {})
  box& operator=(const box&) = delete;

  HSTDEV_UNCHECKED
  HSTDEV_HOST_DEVICE ~box() { destroy(); }

  // This calls nothing of T's, so it needs no dispatch.
  HSTDEV_HOST_DEVICE const T& operator*() const { return *item_; }

 private:
  HSTDEV_DISPATCH_MEMBER((hstdev::hdc<T>), (void destroy(hstdev::guarded<T> = {})),
    { delete item_; })

  T* item_;
};

__global__ void kernel(int* out) {
  const box<int> original(4);
  *out = *box<int>(original);
}

int main() {
  const box<std::string> original("on the heap");
  const std::string copied = *box<std::string>(original);
  std::printf("CPU: %s\n", copied.c_str());
  if (copied != *original) return 1;

  if (report_missing_gpu()) return skipped;
  const int on_gpu = result_of(kernel);
  std::printf("GPU: %d\n", on_gpu);
  return on_gpu == 4 ? 0 : 1;
}
