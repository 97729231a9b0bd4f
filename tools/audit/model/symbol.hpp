// What one pass of the compiler emits, and what refers to what.

#pragma once

#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "model/body.hpp"

namespace hstdev::audit {

// What device code calls, in the model, to throw an exception.
inline constexpr std::string_view throw_expression = "throw";

enum class side : unsigned char { host, device };

enum class role : unsigned char {
  elsewhere,  // declared, and defined in another file or by the toolkit
  function,
  data,
  kernel,
  device_variable,  // of which the host has only a shadow, without its value
  undeclared,       // in device code, until it is resolved to one of the next three
  builtin,          // of the compiler
  host_function,    // named by device code, which has no code for it
  host_variable,
  virtual_function,     // in device code: the unknown callee of a virtual call
  maybe_host_function,  // such a callee, which a warning of nvcc may say is the host's
  host_stub,            // what the host has in place of a device function
  device_lambda,        // the same for the body of an extended __device__ lambda
  kernel_stub,          // the host function that launches a kernel
  missing_kernel,       // the same, for a kernel that a device pass lacks
};

enum class linkage : unsigned char {
  local,         // static, inline or implicitly instantiated: only this file's uses count
  instantiated,  // explicitly, for both sides, whichever of them other files use
  exported,
};

enum class use : unsigned char {
  call,
  address,
  pass_on,  // the address goes to a function or into memory
  access,   // a load or a store
  launch,
};

struct reference {
  symbol* target;
  use how;
  place where;
  const symbol* object = nullptr;  // for a call: what its first argument points into
  const symbol* callee = nullptr;  // for an address that is passed on: who is given it
  bool is_store = false;
};

struct symbol {
  symbol(std::string_view called, side on) : name(called), runs_on(on) {}

  std::string name;
  side runs_on;
  role is = role::elsewhere;
  linkage reach = linkage::local;
  bool is_internal = false;  // no other file can name it
  bool starts_zero = false;  // known for a variable of the host
  bool is_inline = false;    // known for a function of the device
  bool is_kept = false;      // a function of the device that stays in the PTX without a caller
  bool is_constant = false;  // read-only data of the host, or a __constant__ variable
  bool is_managed = false;   // known for a variable of the device
  bool is_extern = false;    // known for a shadow: the source has only declared its variable
  const type* of = nullptr;
  place starts_at;    // known for a function or variable of the device
  int last_line = 0;  // of such a function
  function_body body;
  std::vector<reference> references;  // those that can be executed
  std::string_view text;              // of a string literal
  std::string_view registered_as;     // for a kernel_stub or a shadow: the name in device code
};

using symbol_set = std::unordered_set<const symbol*>;

// A symbol keeps its address, so references may also lead from one side into the other.
class side_code {
 public:
  side_code(side runs_on, std::string text)
      : side_(runs_on), text_(std::make_unique<const std::string>(std::move(text))) {}
  side_code(const side_code&) = delete;
  side_code(side_code&&) noexcept = default;

  // The file that it was read from, which every string_view in the model points into.
  std::string_view text() const { return *text_; }
  type_store& types() { return types_; }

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

  // From now on, `name` means `target`, as a constructor has two names for one body.
  void add_alias(std::string_view name, symbol& target) { by_name_[name] = &target; }

  const auto& names() const { return by_name_; }

  auto begin() { return symbols_.begin(); }
  auto end() { return symbols_.end(); }
  auto begin() const { return symbols_.begin(); }
  auto end() const { return symbols_.end(); }

 private:
  side side_;
  std::unique_ptr<const std::string> text_;
  type_store types_;
  std::deque<symbol> symbols_;
  std::unordered_map<std::string_view, symbol*> by_name_;
};

}  // namespace hstdev::audit
