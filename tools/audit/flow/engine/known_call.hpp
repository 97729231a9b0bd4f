// A call of a function in the table: its arguments by their roles, and what its handles say.

#pragma once

#include "flow/engine/context.hpp"
#include "model/layout.hpp"

namespace hstdev::audit {

class known_call {
 public:
  known_call(context& run, const known_callee& callee, argument_list given)
      : run_(run), heap_(run.heap), row_(*callee.row), name_(callee.name), given_(given) {}

 protected:
  // Unknown if the function has none.
  value with_role(argument role) const;

  void set(const value& pointer, const value& stored, storing how = storing::replaces,
           std::int64_t bytes = pointer_size);
  void use_on_gpu(const value& pointer, bool writes);

  // Does nothing for a role that concerns no handle and no descriptor.
  void apply_to_handle(argument role, std::size_t index);
  bool has_handle_for_gpu();

  context& run_;
  memory& heap_;
  const known_function& row_;
  std::string_view name_;
  argument_list given_;

 private:
  void give_handle(const value& pointer, const value& mode);
  void use_where_handle_says(argument role, const value& pointer);
  std::optional<std::int64_t> mode_of_handle();

  value descriptor_;
};

}  // namespace hstdev::audit
