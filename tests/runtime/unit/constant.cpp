// HSTDEV_CONSTANT. integration/link has one in several files of a program.

#include "support/sides.hpp"
#include "support/types.hpp"

namespace constants {

HSTDEV_CONSTANT hstdev::hstdev_array steps{4, 8, 16};
HSTDEV_CONSTANT int primes[] = {2, 3, 5};
HSTDEV_CONSTANT shared_type dozen{12};
HSTDEV_CONSTANT int limit = steps[2] + primes[0];
HSTDEV_CONSTANT int never_used = 0;

HSTDEV_DISPATCH((class T), (hstdev::hdc<T>),
  int look_up(const T& index) {
    const int& bound = limit;
    static_assert(limit == 18 && steps.size() == 3);
    return steps[index.value() == 1 ? 1 : 2] + primes[index.value()] + dozen.value() + bound;
  })

struct at_run_time {
  HSTDEV_HOST_DEVICE int operator()() const {
    const volatile int one = 1;
    return look_up(shared_type{one});
  }
};

}  // namespace constants

TEMPLATE_LIST_TEST_CASE("a constant is indexed and bound to a reference", "", sides) {
  TestType::require();
  CHECK(TestType::template run<constants::at_run_time>() == 41);
}

TEST_CASE("host-only code reads a constant") { CHECK(constants::look_up(host_type{2}) == 51); }
