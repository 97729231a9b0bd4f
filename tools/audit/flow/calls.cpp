// Which calls a trace follows, and what the others do to it.

#include <algorithm>
#include <utility>

#include "flow/tracer.hpp"
#include "model/names.hpp"

namespace hstdev::audit {
namespace {

constexpr std::size_t deepest_trace = 200;

bool is_running(const symbol& function, const activation* top) {
  for (; top != nullptr; top = top->caller) {
    if (&top->function == &function) return true;
  }
  return false;
}

}  // namespace

std::optional<value> tracer::call(const value& callee, arguments given) {
  if (space_of(callee) >= space::host_function) check_use(callee, misuse::kind::call);
  const symbol* function = callee.is_sharp() ? object_at(callee).from.named : nullptr;
  if (function == nullptr || function->runs_on != top_->function.runs_on)
    return pass_over(given, true);

  const callee_facts& facts = file_.facts(*function);
  const bool has_body = !function->body.blocks.empty();
  if (facts.means == meaning::body || (facts.means == meaning::gives_elements && has_body)) {
    const std::optional<value> result = follow(*function, given);
    if (result && facts.view_of) check_view(*facts.view_of, argument_at(given, 0));
    return result;
  }
  if (facts.means < meaning::runtime || facts.means == meaning::touches) {
    return call_library(facts.means, facts.name, given);
  }
  // A trace takes it that each of these succeeds.
  call_runtime(facts.means, facts.name, given);
  return value::of_number(0);
}

std::optional<value> tracer::follow(const symbol& callee, arguments given) {
  const auto is_on_gpu = [&](const value& each) {
    return space_of(each) == space::device || space_of(each) == space::shadow;
  };
  if (const value self = argument_at(given, 0);
      callee.runs_on == side::host && (is_on_gpu(self) || space_of(self) == space::shared) &&
      callee.body.parameter_count > 0 && callee.body.variables.front().name == "this") {
    file_.learnt.reachable_classes.insert(owner_name(callee.name));
  }

  const bool is_in_stub = top_->kernel != nullptr && !top_->is_on_device();
  const bool matters = is_in_stub || top_->is_on_device() || file_.matters(callee);
  const bool is_wanted =
      (is_in_stub || file_.is_reached(callee)) && !is_running(callee, top_) &&
      (matters || !file_.too_long.contains(&callee) || std::ranges::any_of(given, is_on_gpu));
  if (!is_wanted || steps_ > last_step_ || depth_ == deepest_trace) {
    has_given_up_ |= is_wanted && matters;
    const value result = pass_over(given, matters || !file_.facts(callee).is_standard);
    if (file_.may_pin(callee)) pin({});
    return result;
  }
  if (matters) return enter(callee, given);

  const std::size_t limit = steps_ + budget::of_a_side_call;
  const std::size_t outer_limit = std::exchange(last_step_, std::min(last_step_, limit));
  const std::optional<value> result = enter(callee, given);
  last_step_ = outer_limit;
  if (steps_ > limit) file_.too_long.insert(&callee);
  return result;
}

value tracer::pass_over(arguments given, bool is_foreign) {
  const std::vector<value> reachable = memory_.reachable_from(given);
  const bool may_call_back = std::ranges::any_of(reachable, [&](const value& each) {
    const symbol* named = object_at(each).from.named;
    return space_of(each) >= space::host_function && named != nullptr &&
           named->is != role::elsewhere;
  });
  if (is_foreign || may_call_back) memory_.forget_exposed();
  memory_.hand_over(reachable);
  if (top_->is_on_device()) {
    return {std::ranges::count(given, value::kind::varying, &value::is) > 0 ? value::kind::varying
                                                                            : value::kind::unknown};
  }
  if (!is_foreign) return {};
  // It may register what it is given, and the allocations in that.
  for (const value& each : given) {
    if (space_of(each) == space::host) doubt(each);
  }
  for (const value& each : reachable) {
    if (space_of(each) == space::host && object_at(each).from.is == source::kind::allocation)
      doubt(each);
  }
  return {};
}

void tracer::doubt(const value& address) {
  if (!address.is_address()) return;
  memory_.objects.doubt(address.object);
  doubts_elements_ |= object_at(address).from.is == source::kind::elements;
}

value tracer::call_library(meaning means, std::string_view name, arguments given) {
  const value first = argument_at(given, 0);
  const value second = argument_at(given, 1);
  switch (means) {
    case meaning::allocates:
      memory_.hand_over(given);
      return allocate(space::host, name);
    case meaning::allocates_into:
      store(first, file_.shapes.size_of(nullptr), allocate(space::host, name), storing::replaces);
      return value::of_number(0);
    case meaning::frees:
      check_use(first, misuse::kind::free);
      return {};
    case meaning::copies:
      if (argument_at(given, 2).is_zero()) return first;
      check_use(second, misuse::kind::read);
      check_use(first, misuse::kind::write);
      copy_bytes(first, second, argument_at(given, 2));
      return first;
    case meaning::fills:
      check_use(first, misuse::kind::write);
      store(first, area::to_the_end, {}, storing::may_replace);
      return {};
    case meaning::compares:
      check_use(second, misuse::kind::read);
      [[fallthrough]];
    case meaning::reads:
      check_use(first, misuse::kind::read);
      return {};
    case meaning::returns_argument:
      return first;
    case meaning::gives_elements:
      return elements_by_type();
    case meaning::touches:
      check_use(first, misuse::kind::write);
      store(first, file_.shapes.size_of(nullptr), compute(given.subspan(given.empty() ? 0 : 1)),
            storing::may_replace);
      return {value::kind::varying};
    default:
      return pass_over(given, means == meaning::foreign);
  }
}

void tracer::copy_bytes(const value& target, const value& origin, const value& count) {
  const bool is_counted = file_.shapes.counts_bytes() && count.is_number() && count.number > 0;
  const std::int64_t size = is_counted ? count.number : area::to_the_end;
  const value copied = load(origin, size);
  // With GCC it is not known where a member ends, and the copy may go on into the next.
  if (target.is_sharp() && target.at.members != 0 &&
      (!count.is_number() || count.number > pointer_size)) {
    memory_.forget(target.object);
  }
  store(target, size, copied, storing::overlays);
  // What the origin has no cell for is unknown in the target too, in every element.
  if (target.is_address() && (!origin.is_sharp() || !object_at(origin).is_blank)) {
    object_at(target).is_blank = false;
  }
}

void tracer::check_view(side of, const value& view) {
  if (!view.is_sharp()) return;
  const value whole = memory_.load(view, file_.shapes.size_of(nullptr));
  const std::vector<value> addresses = memory_.reachable_from({&whole, 1});
  if (addresses.empty()) return;
  const space in = space_of(addresses.front());
  if (of == side::host ? in == space::device : in == space::host || in == space::shadow) {
    report(misuse::kind::view, addresses.front(), {});
  }
}

}  // namespace hstdev::audit
