#include "flow/engine/calls.hpp"

#include <algorithm>
#include <utility>

#include "flow/engine/effects.hpp"
#include "flow/engine/interpreter.hpp"
#include "flow/engine/launch.hpp"
#include "flow/engine/origins.hpp"
#include "flow/engine/uses.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

constexpr std::uint64_t deepest_stack = 200;

bool is_running(const definition& function, const frame_state* top) {
  for (; top != nullptr; top = top->caller) {
    if (&top->function == &function) return true;
  }
  return false;
}

void may_register(context& run, object_id id) {
  object_origin& from = run.heap[id].from;
  if (from.in != space::host) return;
  from.in = space::registered;
  run.may_have_registered_elements |= from.is == object_origin::kind::elements;
}

bool is_memory_of_cuda(context& run, const value& pointer) {
  return std::ranges::any_of(run.heap.values.targets(pointer), [&](target each) {
    return is_cuda_memory(run.space_of(each.object));
  });
}

// A call that does not reach CUDA has a budget of its own, so that it cannot starve those that do.
std::optional<value> follow_non_cuda_call(context& run, const definition& callee,
                                          argument_list given) {
  const std::size_t steps =
      callee.calls_indirectly ? budget::of_an_indirect_call : budget::of_a_non_cuda_call;
  const std::size_t own_start = run.heap.work - run.work_for_cuda;
  const std::size_t outer_limit =
      std::exchange(run.non_cuda_limit, std::min(run.non_cuda_limit, own_start + steps));
  const std::optional<value> result = enter(run, callee, given);
  run.non_cuda_limit = outer_limit;
  if (run.heap.work - run.work_for_cuda > own_start + steps) run.shared.too_long.insert(&callee);
  return result;
}

std::optional<value> follow_cuda_call(context& run, const definition& callee, argument_list given) {
  const std::size_t non_cuda_work = run.heap.work - run.work_for_cuda;
  const std::size_t outer_limit = std::exchange(run.non_cuda_limit, run.budget);
  const std::optional<value> result = enter(run, callee, given);
  run.non_cuda_limit = outer_limit;
  run.work_for_cuda = run.heap.work - non_cuda_work;
  return result;
}

std::optional<value> follow(context& run, const definition& callee, argument_list given) {
  const frame_state& top = *run.top;
  const bool leads_to_cuda = top.kernel != nullptr || callee.uses_cuda;
  const bool matters = leads_to_cuda || std::ranges::any_of(given, [&](const value& each) {
                         return is_memory_of_cuda(run, each);
                       });
  const bool is_wanted = !is_running(callee, &top) &&
                         (matters || (!run.shared.too_long.contains(&callee) &&
                                      run.heap.work - run.work_for_cuda <= run.non_cuda_limit));
  if (is_wanted && run.heap.work <= run.budget && top.depth < deepest_stack)
    return (matters ? follow_cuda_call : follow_non_cuda_call)(run, callee, given);

  run.is_over_budget |= is_wanted && leads_to_cuda;
  const bool is_library = callee.entity.is_standard && !matters && !callee.calls_indirectly;
  const value result =
      call_unknown_code(run, given, is_library ? unknown_code::library : unknown_code::foreign);
  if (callee.registers_memory) note_registration(run, value::unknown());
  return result;
}

void check_view(context& run, access how, const value& view) {
  const value whole = run.heap.load(view, run.heap.paths.size_of_pointer());
  value data = whole;
  for (const cell& part : run.heap.parts_of(whole)) {
    if (!data.has_targets()) data = part.held;
  }
  if (view.is_single()) check_use(run, data, how);
}

// An iterator holds its pointer in its one member.
value with_elements_by_type(context& run, const value& result) {
  const auto inferred = [&](value pointer) {
    if (pointer.is_known()) return pointer;
    pointer.is = scalar::nothing;
    return run.heap.values.joined(pointer, elements_by_type(run));
  };
  if (result.parts == 0) return inferred(result);
  std::vector parts(run.heap.parts_of(result).begin(), run.heap.parts_of(result).end());
  for (cell& each : parts) each.held = inferred(each.held);
  return run.heap.with_parts(result, std::move(parts));
}

// The targets of `receiver` whose vtable has that function, or whose vtable is unknown.
value receivers_of(context& run, const definition& function, const value& receiver) {
  std::vector<target> kept;
  for (const target each : run.heap.values.targets(receiver)) {
    bool has_vtable = false;
    bool has_function = false;
    for (const cell& member : run.heap.cells_of(each.object)) {
      for (const target vtable : run.heap.values.targets(member.held)) {
        const definition* named = run.heap[vtable.object].from.named;
        if (named == nullptr || named->entity.is != ir::entity::kind::vtable) continue;
        has_vtable = true;
        has_function |= std::ranges::any_of(named->entity.references, [&](ir::index entry) {
          return &named->unit.entity(entry) == &function;
        });
      }
    }
    if (has_function || !has_vtable) kept.push_back(each);
  }
  return kept.empty() ? receiver : run.heap.values.with_targets(receiver, kept);
}

// A call with several possible callees is treated as a branch. A misuse in one callee is dropped if
// another uses the same memory correctly, or if the callees come from an array whose entries cannot
// be told apart.
class dispatch {
 public:
  dispatch(context& run, const value& callee) : run_(run), callee_(callee), before_(run.heap.now) {}

  std::optional<value> call_each(argument_list given) && {
    std::vector<misuse>& found = run_.top->misuses[run_.top->block];
    std::vector<misuse> earlier = std::exchange(found, {});
    const std::span<const target> targets = run_.heap.values.targets(callee_);
    for (const target each : targets) {
      const definition* function = run_.heap[each.object].from.named;
      if (function != nullptr && function->entity.is_function()) call_one(function, given);
    }
    if (!callee_.is_known() || branches_.empty()) call_one(nullptr, given);

    for (const branch& each : branches_) {
      std::ranges::copy_if(each.misuses, std::back_inserter(earlier),
                           [&](const misuse& one) { return one.is_settled || is_sure(one, each); });
    }
    run_.top->misuses[run_.top->block] = std::move(earlier);
    run_.heap.now = std::move(after_).value_or(before_);
    return result_;
  }

 private:
  struct branch {
    tick started;
    tick ended;
    std::vector<misuse> misuses;
  };

  void call_one(const definition* function, argument_list given) {
    run_.heap.now = before_;
    const tick started = ++run_.clock;
    std::vector<value> narrowed(given.begin(), given.end());
    // LLVM passes the address of a result ahead of `this`.
    for (std::size_t i = 0; function != nullptr && i < std::min<std::size_t>(2, given.size());
         ++i) {
      const bool is_this = !function->has_code()
                               ? i == 0
                               : i < function->code().code.parameter_count &&
                                     function->code().code.variables[i].name == "this";
      if (is_this && given[i].several != 0) narrowed[i] = receivers_of(run_, *function, given[i]);
    }
    const bool runs_here =
        function != nullptr && function->entity.runs_on == run_.top->function.entity.runs_on;
    const std::optional<value> result = runs_here
                                            ? call(run_, *function, narrowed)
                                            : call_unknown_code(run_, given, unknown_code::foreign);
    branches_.push_back(
        {started, run_.clock, std::exchange(run_.top->misuses[run_.top->block], {})});
    if (!result) return;
    result_ = run_.heap.joined(result_.value_or(value{}), *result);
    run_.heap.now.last_flag = after_ ? started : before_.last_flag;
    if (after_) {
      run_.heap.join(*after_, run_.heap.now);
    } else {
      after_ = std::move(run_.heap.now);
    }
  }

  bool is_sure(const misuse& found, const branch& in) const {
    return std::ranges::all_of(branches_, [&](const branch& other) {
      if (&other == &in || std::ranges::count(other.misuses, found.object, &misuse::object) > 0)
        return true;
      return !callee_.fills && !is_correctly_used(run_, found, other.started, other.ended);
    });
  }

  context& run_;
  value callee_;
  memory_state before_;
  std::optional<memory_state> after_;
  std::optional<value> result_;
  std::vector<branch> branches_;
};

}  // namespace

std::optional<value> call(context& run, const definition& callee, argument_list given) {
  using special = ir::entity::special;
  const ir::entity& entity = callee.entity;
  if (callee.known.row != nullptr) return call_known(run, callee.known, given);
  if (entity.is == ir::entity::kind::launcher && run.top->kernel != nullptr) {
    launch_from_stub(run, given);
    return value::unknown();
  }
  if (entity.does == special::thunk && !entity.references.empty() && callee.reference(0).has_code())
    return call(run, callee.reference(0), given);
  if (!callee.has_code()) {
    if (entity.does == special::gives_elements) return elements_by_type(run);
    const bool is_library = entity.is_standard && !entity.is_defined && entity.is_function();
    return call_unknown_code(run, given,
                             is_library ? unknown_code::library : unknown_code::foreign);
  }

  if (entity.is_member && !given.empty()) note_class(run, given.front(), entity.class_name);
  std::optional<value> result = follow(run, callee, given);
  if (!result) return result;
  if (entity.does == special::gives_elements) return with_elements_by_type(run, *result);
  if (entity.does == special::makes_host_view)
    check_view(run, access::host_view, argument_at(given, 0));
  if (entity.does == special::makes_device_view)
    check_view(run, access::device_view, argument_at(given, 0));
  return result;
}

std::optional<value> call_through(context& run, const value& callee, argument_list given) {
  if (is_code(run.space_of(callee.first.object))) check_use(run, callee, access::call);
  return dispatch(run, callee).call_each(given);
}

value call_unknown_code(context& run, argument_list given, unknown_code code) {
  memory& heap = run.heap;
  const std::vector<target> reachable = heap.reachable_from(given);
  const bool may_call_back = std::ranges::any_of(reachable, [&](target each) {
    const definition* named = heap[each.object].from.named;
    return is_code(heap[each.object].from.in) && named != nullptr && named->entity.is_defined;
  });
  heap.escape(given);
  for (const target each : reachable) heap.forget(each);
  value result = value::unknown();
  if (code == unknown_code::foreign || may_call_back) heap.forget_visible();
  if (run.top->is_on_device()) {
    const bool varies = std::ranges::count(given, scalar::varying, &value::is) > 0;
    return {varies                          ? scalar::varying
            : code == unknown_code::library ? scalar::computed
                                            : scalar::unknown};
  }
  if (code == unknown_code::library && !may_call_back) return result;

  // Unknown code may pin what it is given, and each allocation that it can reach from there.
  for (const target each : reachable) {
    note_correct_use(run, each.object);
    if (may_call_back || heap[each.object].from.is == object_origin::kind::allocation)
      may_register(run, each.object);
  }
  for (const value& pointer : given) {
    for (const target each : heap.values.targets(pointer)) may_register(run, each.object);
    if (result.read_from == 0) result.read_from = pointer.first.object;
  }
  return result;
}

void note_registration(context& run, const value& pointer) {
  global_facts& facts = run.shared.facts;
  bool is_known = pointer.is_known();
  for (const target each : run.heap.values.targets(pointer)) {
    const object_origin& from = run.heap[each.object].from;
    facts.registered_variables.insert(from.named);
    facts.registers_elements |= from.is == object_origin::kind::elements;
    is_known &= from.in != space::unknown && from.in != space::self;
    may_register(run, each.object);
  }
  if (is_known) return;

  facts.registers_unknown_memory = true;
  for (object_id id = 1; id < run.heap.size(); ++id) {
    if (run.heap[id].is_visible || !run.heap[id].escaped.empty()) may_register(run, id);
  }
  run.heap.work += run.heap.size() / 8;
}

void note_class(context& run, const value& pointer, std::string_view class_name) {
  if (class_name.empty()) return;
  const bool is_reachable = std::ranges::any_of(run.heap.values.targets(pointer), [&](target each) {
    return is_cuda_memory(run.heap[each.object].from.in);
  });
  if (is_reachable) run.shared.facts.reachable_classes.emplace(class_name);
}

}  // namespace hstdev::audit
