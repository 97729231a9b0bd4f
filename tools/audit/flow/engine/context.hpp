// The state of the analysis, which the parts in this folder work on.

#pragma once

#include <map>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "flow/analysis.hpp"
#include "flow/domain/memory.hpp"
#include "flow/engine/guards.hpp"

namespace hstdev::audit {

using argument_list = std::span<const value>;

// The argument at `index`, which a call through a cast may lack.
inline value argument_at(argument_list given, std::size_t index) {
  return index < given.size() ? given[index] : value::unknown();
}

// One call that is being analysed.
struct frame_state {
  const definition& function;
  const function_code& body;
  frame_state* caller;
  tick started;
  std::uint64_t call_string;  // a hash of the calls that lead here
  std::uint64_t depth;
  const definition*
      kernel;  // the kernel that it runs in or, on the host, the stub that it belongs to

  std::vector<value> variables{};  // for one in memory, its address once it is used
  std::vector<decision> decisions{};
  std::size_t block = 0;
  const ir::instruction* step = nullptr;
  place where{};
  std::map<std::size_t, std::vector<misuse>> misuses{};  // by block

  bool is_on_device() const { return function.entity.runs_on == side::device; }
  bool has_flags() const { return !is_on_device() && !is_standard(); }
  bool is_standard() const { return function.entity.is_standard; }
};

// An allocation whose status is not checked yet. If it has failed, `place` still holds the old
// pointer.
struct open_allocation {
  value place;
  value either;
  value on_success;
};

struct vtable_pointer {
  path at;
  const definition* vtable;  // none for a second base, which GCC's paths do not tell from the first
};

// What all roots have in common.
struct shared_context {
  const linked_units& code;
  scope of;
  std::span<const misuse_test> misuse_tests;
  global_facts& facts;
  access_paths paths;
  // The vtables that each global was constructed with, in order. Unknown code does not change them.
  std::map<const definition*, std::vector<vtable_pointer>> vtables{};
  std::unordered_set<const definition*> entered{};
  // Functions that have used up the budget of a call that reaches no CUDA.
  std::unordered_set<const definition*> too_long{};
};

// The analysis of one root, with all that it calls and launches.
struct context {
  context(shared_context& common, std::size_t steps)
      : shared(common), heap(common.paths), budget(steps), non_cuda_limit(steps) {}

  shared_context& shared;
  memory heap;
  frame_state* top = nullptr;
  tick clock = 0;  // it goes on with each call and each block

  std::size_t budget;
  std::size_t work_for_cuda = 0;  // the steps in calls that reach CUDA
  std::size_t non_cuda_limit;     // for the other steps, while the current call lasts
  bool is_starting_up = false;    // it is in the initialisers of globals
  bool is_over_budget = false;
  bool is_cut_off = false;  // a loop was left unfinished, so no call under way gives a finding

  // The abstract objects, by their place in the code and by the call string or the depth of the
  // stack.
  std::map<std::pair<std::uint64_t, const void*>, object_id> objects;
  std::vector<object_id> device_variables;
  std::vector<std::pair<ir::index, value>> launched_pointers;
  std::map<object_id, std::vector<value>> exit_handlers;  // each with its arguments
  std::map<object_id, open_allocation> open_allocations;
  value self;  // the root's `this`
  bool may_have_registered_elements = false;

  object& object_of(const value& pointer) { return heap[pointer.first.object]; }
  space space_of(object_id id) { return heap[id].is_queried ? space::unknown : heap[id].from.in; }
};

}  // namespace hstdev::audit
