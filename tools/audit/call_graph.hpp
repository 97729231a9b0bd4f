// What one pass of the compiler emits, and what refers to what. Both readers give one.

#ifndef HSTDEV_AUDIT_CALL_GRAPH_HPP
#define HSTDEV_AUDIT_CALL_GRAPH_HPP

#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "places.hpp"

namespace hstdev::audit {

enum class side : unsigned char { host, device };

enum class role : unsigned char {
  undefined,  // a built-in, or in another file
  function,
  data,
  kernel,
  device_variable,  // of which the host has only a shadow, without its value
  host_function,    // in device code, which has none of them
  stand_in,         // what the host has in place of a device function
  device_lambda,    // the same for the body of an extended __device__ lambda
  kernel_stub,      // the host function that launches a kernel
  missing_kernel,   // the same, for a kernel that no device pass has compiled
};

enum class linkage : unsigned char {
  local,         // static, inline or implicitly instantiated: only this file's uses count
  instantiated,  // explicitly, for both sides, whichever of them other files use
  exported,
};

enum class use : unsigned char {
  call,
  address,
  hand_on,  // the address goes to a function or into memory
  access,   // a load or a store
  launch,
};

struct symbol;

struct reference {
  symbol* target;
  use how;
  place where;
};

struct symbol {
  symbol(std::string_view called, side on) : name(called), runs_on(on) {}

  std::string name;
  side runs_on;
  role is = role::undefined;
  linkage reach = linkage::local;
  std::vector<reference> references;
  place declared_at;     // for a variable of the device
  std::string launches;  // for a kernel_stub: the kernel's name in device code
};

// A symbol keeps its address, so references may also lead from one graph into another.
class call_graph {
 public:
  explicit call_graph(side runs_on) : side_(runs_on) {}
  call_graph(const call_graph&) = delete;
  call_graph(call_graph&&) noexcept = default;

  // Adds the symbol if it is new.
  symbol& operator[](std::string_view name) {
    if (symbol* known = find(name)) return *known;
    symbol& added = symbols_.emplace_back(name, side_);
    by_name_.emplace(added.name, &added);
    return added;
  }

  symbol* find(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? nullptr : found->second;
  }

  auto begin() { return symbols_.begin(); }
  auto end() { return symbols_.end(); }
  auto begin() const { return symbols_.begin(); }
  auto end() const { return symbols_.end(); }

 private:
  side side_;
  std::deque<symbol> symbols_;
  std::unordered_map<std::string_view, symbol*> by_name_;
};

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_CALL_GRAPH_HPP
