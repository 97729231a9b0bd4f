// The legal ones of the 18 calls, run. One of them warns in the dispatched form, and is left out.

#include "forms.hpp"
#include "support/sides.hpp"

#define EACH_WAY(form, type, side)                                 \
  (form::use(form::type{}) + form::side##_template(form::type{}) + \
   form::shared_template(form::type{}) + form::unchecked_template(form::type{}))

TEST_CASE("the legal calls from the host give the right result") {
  const dispatched::host_only x;
  CHECK(dispatched::use(x) + dispatched::host_template(x) + dispatched::unchecked_template(x) == 3);
  CHECK(EACH_WAY(guarded, host_only, host) == 4);
  CHECK(EACH_WAY(exact, host_only, host) == 4);
}

__global__ void legal_calls(hstdev::hstdev_array<int, 3>* out) {
  *out = {EACH_WAY(dispatched, device_only, device), EACH_WAY(guarded, device_only, device),
          EACH_WAY(exact, device_only, device)};
}

TEST_CASE("the legal calls from a kernel give the right result") {
  require_gpu();
  CHECK(result_of(legal_calls) == hstdev::hstdev_array{8, 8, 8});
}
