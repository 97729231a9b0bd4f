// One or more units, with each name resolved as a linker does.

#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "flow/ir/control_flow.hpp"
#include "flow/ir/ir.hpp"
#include "flow/known/known_functions.hpp"

namespace hstdev::audit {

struct definition;

struct linked_unit {
  const ir::unit& code;
  int number;
  std::vector<definition*> entities{};  // the definition that each of its entities resolves to

  const ir::field& field(std::int64_t index) const {
    return code.fields.at(static_cast<std::size_t>(index));
  }
  const definition& entity(std::int64_t index) const {
    return *entities.at(static_cast<std::size_t>(index));
  }
  place place_of(ir::position at) const {
    return at.file == ir::none ? place{}
                               : place{&code.files.at(static_cast<std::size_t>(at.file)), at.line};
  }
};

struct function_code {
  ir::code code;
  control_flow flow;
};

struct definition {
  const ir::entity& entity;
  const linked_unit& unit;
  known_callee known{};
  bool has_callers = false;

  // Each of these is transitive: it also holds if it does for anything that this refers to.
  bool uses_cuda = false;  // a launch, a known function with a pointer, a device variable or a view
  bool registers_memory = false;
  bool calls_indirectly = false;
  bool takes_code_addresses = false;

  bool is_excluded = false;  // by ALLOW

  bool has_code() const { return !entity.encoded_code.empty() && !is_excluded; }
  const function_code& code() const;
  const definition& reference(std::size_t index) const {
    return unit.entity(entity.references.at(index));
  }
  const std::string& name() const;

  mutable std::unique_ptr<function_code> decoded_code{};
};

class linked_units {
 public:
  // `units` are in the linker's order, and must outlive this.
  explicit linked_units(const std::vector<const ir::unit*>& units,
                        const std::function<bool(const std::string&)>& is_excluded = {});

  // Each function and variable once.
  std::span<const definition* const> definitions() const { return chosen_; }

  bool counts_bytes() const { return units_.front().code.counts_bytes; }
  bool replaces_new() const { return replaces_new_; }

 private:
  void resolve_names();
  void spread_facts();

  std::deque<linked_unit> units_;
  std::deque<definition> all_;
  std::vector<definition*> chosen_;
  bool replaces_new_ = false;
};

}  // namespace hstdev::audit
