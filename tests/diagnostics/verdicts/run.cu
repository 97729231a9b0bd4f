// The legal ones of the 18 calls, run. One of them warns in the bare and the dispatched form, and
// is left out there.

#include "forms.hpp"
#include "support/sides.hpp"

#define QUIET_WAYS(form, type, side)                               \
  (form::use(form::type{}) + form::side##_template(form::type{}) + \
   form::unchecked_template(form::type{}))
#define EACH_WAY(form, type, side) \
  (QUIET_WAYS(form, type, side) + form::shared_template(form::type{}))

TEST_CASE("the legal calls from the host give the right result") {
  CHECK(QUIET_WAYS(bare, host_only, host) == 3);
  CHECK(QUIET_WAYS(dispatched, host_only, host) == 3);
  CHECK(EACH_WAY(body_guard, host_only, host) == 4);
  CHECK(EACH_WAY(exact, host_only, host) == 4);
}

__global__ void legal_calls(hstdev::hstdev_array<int, 4>* out) {
  *out = {EACH_WAY(bare, device_only, device), EACH_WAY(dispatched, device_only, device),
          EACH_WAY(body_guard, device_only, device), EACH_WAY(exact, device_only, device)};
}

TEST_CASE("the legal calls from a kernel give the right result") {
  require_gpu();
  CHECK(result_of(legal_calls) == hstdev::hstdev_array{8, 8, 8, 8});
}
