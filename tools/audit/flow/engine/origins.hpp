// The objects that addresses come from.

#pragma once

#include <string_view>

#include "flow/engine/context.hpp"

namespace hstdev::audit {

value address_of_entity(context& run, const definition& entity);

// The address of a local of the function on top of the stack.
value address_of_variable(context& run, std::size_t variable);

// The abstract object for the current instruction and call string. `key` tells several apart.
value make_object(context& run, object made, const void* key = nullptr);

value allocate(context& run, space in, std::string_view by, value initial = {});

// What a standard container is taken to point to where its allocation was not seen.
value elements_by_type(context& run);

// The entry of a vtable that `pointer` points to.
value virtual_function_at(context& run, const definition& vtable, path at);

// Nothing changes the vtable pointer of a global once its initialiser has set that.
value initial_vtable_pointer(context& run, const definition& global, path at);
void note_vtable_pointer(context& run, const value& place, const value& stored);

}  // namespace hstdev::audit
