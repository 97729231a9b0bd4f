// An address that is used on the wrong side.

#ifndef HSTDEV_AUDIT_FLOW_MISUSE_HPP
#define HSTDEV_AUDIT_FLOW_MISUSE_HPP

#include <string_view>
#include <vector>

#include "flow/value.hpp"

namespace hstdev::audit {

struct misuse {
  enum class kind : unsigned char {
    read,
    write,
    call,
    free,
    view,          // of the other side is made over it
    transfer,      // a shadow is given to cudaMemcpy or its kin
    not_a_symbol,  // cudaMemcpyToSymbol or its kin is given something else
  };

  struct step {
    const symbol* function;
    place where;

    friend auto operator<=>(const step&, const step&) = default;
  };

  kind is;
  source from;
  object_id object;
  std::vector<step> chain;  // from the use out to the function that the trace has started from
  const symbol* kernel = nullptr;
  std::string_view via{};  // the kernel's parameter or member, or the function that is given it

  bool is_of_captured_this() const {
    return kernel != nullptr && via == "this" && from.in <= space::host;
  }
};

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_FLOW_MISUSE_HPP
