#include "flow/engine/effects.hpp"

#include "flow/engine/calls.hpp"
#include "flow/engine/copies.hpp"
#include "flow/engine/instructions.hpp"
#include "flow/engine/known_call.hpp"
#include "flow/engine/launch.hpp"
#include "flow/engine/origins.hpp"
#include "flow/engine/uses.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

// cudaDevAttrPageableMemoryAccess and cudaDevAttrPageableMemoryAccessUsesHostPageTables. The driver
// has the same numbers.
constexpr std::array pageable_attributes{88, 100};

// The positions of the %s among the arguments of a format.
std::vector<std::size_t> strings_in(std::string_view format) {
  std::vector<std::size_t> found;
  for (std::size_t next = 0; contains(format, "%");) {
    format = after(format, "%");
    const std::string_view options =
        take(format, format.find_first_not_of("0123456789.*+-# '$hlLqjzt"));
    const std::string_view conversion = take(format, 1);
    if (contains(options, "$")) return {};
    next += count_of("*", options);
    if (conversion == "s" && !contains(options, "*")) found.push_back(next);
    if (!is_one_of(conversion, {"%", "m"})) ++next;
  }
  return found;
}

class effects : known_call {
 public:
  using known_call::known_call;

  value run() && {
    for (std::size_t i = 0; i < row_.arguments.size(); ++i) apply(row_.arguments[i], i);
    if (row_.has(argument::target)) copy_on_this_side();
    if (copy_) {
      if (row_.has(argument::bytes)) copy_->count = with_role(argument::bytes);
      if (row_.has(argument::direction)) copy_->set_direction(with_role(argument::direction));
      carry_out(run_, *copy_, name_);
    }
    return result();
  }

 private:
  void apply(argument role, std::size_t index) {
    using enum argument;
    const value given = argument_at(given_, index);
    switch (role) {
      case reads:
        return check_use(run_, given, access::read);
      case writes:
        check_use(run_, given, access::write);
        return fill_bytes(run_, given, value::unknown(), with_role(bytes));
      case sets:
        return set(given, value::unknown(), storing::may_replace);
      case format:
        return read_strings(index);
      case outputs:
        for (const value& each : given_.subspan(std::min(index, given_.size())))
          set(each, value::unknown(), storing::may_replace);
        return;
      case updates:
        heap_.escape(given_.subspan(std::min(index + 1, given_.size())));
        return set(given, value::unknown(), storing::may_replace);
      case escapes:
        call_unknown_code(run_, {&given, 1}, unknown_code::library);
        return;

      case gpu_reads:
      case gpu_writes:
        return use_on_gpu(given, role == gpu_writes);
      case gpu_matrices:
        use_on_gpu(given, false);
        return use_on_gpu(heap_.load(any_element_of(given), heap_.paths.size_of_pointer()), true);
      case gpu_pitched:
        return use_on_gpu(pointer_in_pitched(given), true);

      case new_host:
        return give_memory(given, space::host);
      case new_device:
        return give_memory(given, space::device);
      case new_managed:
        return give_memory(given, space::managed);
      case new_pinned:
        return give_memory(given, space::pinned);
      case new_pitched:
        check_use(run_, given, access::write);
        fill_bytes(run_, given, value::unknown(), value::of(size_of_pitched));
        return set(pitched_pointer().address_in(run_, given), allocate(run_, space::device, name_));
      case new_from_pool:
        return give_memory(given, has_handle_for_gpu() ? space::device : space::unknown);

      case frees:
        return release(given, access::free);
      case frees_device:
        return release(given, access::free_device);
      case frees_pinned:
        return release(given, access::free_pinned);
      case frees_async:
        return release(given, access::free_async);

      case registers:
        return note_registration(run_, given);
      case queries:
        for (const auto each : heap_.values.targets(given)) heap_[each.object].is_queried = true;
        return;
      case attribute_value: {
        const bool is_pageable =
            std::ranges::count(pageable_attributes, argument_at(given_, index + 1).constant()) > 0;
        return set(given, {is_pageable ? scalar::has_pageable : scalar::unknown}, storing::replaces,
                   sizeof(int));
      }
      case properties: {
        // LLVM does not name the member that is read.
        const bool may_ask =
            heap_.paths.counts_bytes() && run_.top->function.unit.code.names_pageable_access;
        check_use(run_, given, access::write);
        const bool is_variable = given.is_single() && given.first.at == path::start;
        return heap_.store(
            given, heap_.paths.counts_bytes() ? ir::whole : 1,
            {may_ask ? scalar::has_pageable : scalar::unknown},
            is_variable || !heap_.paths.counts_bytes() ? storing::replaces : storing::may_replace);
      }
      case exit_handler:
        if (given.is_single())
          run_.exit_handlers[given.first.object].push_back(argument_at(given_, index + 1));
        return;
      case kernel:
        return launch_by_address(run_, given_.subspan(std::min(index, given_.size())));
      default:
        apply_to_copy(role, given);
        apply_to_handle(role, index);
    }
  }

  void apply_to_copy(argument role, const value& given) {
    using enum argument;
    const auto copy = [&]() -> cuda_copy& { return copy_ ? *copy_ : copy_.emplace(); };
    switch (role) {
      case cuda_target:
      case device_target:
        copy().target = given;
        copy().target_is_on_device = role == device_target;
        return;
      case cuda_source:
      case device_source:
        copy().source = given;
        copy().source_is_on_device = role == device_source;
        return;
      case symbol_target:
        copy().target = at_symbol_offset(variable_behind(given, access::symbol));
        return;
      case symbol_source:
        copy().source = at_symbol_offset(variable_behind(given, access::symbol));
        return;
      case copy_3d:
      case peer_copy_3d:
      case driver_copy_2d:
      case driver_copy_3d:
        copy_ = copy_described_by(run_, role, given);
        return;
      case symbol: {
        const value variable = variable_behind(given, access::symbol_query);
        if (row_.has(symbol_address)) set(with_role(symbol_address), variable);
        return;
      }
      default:
        return;
    }
  }

  // A call that fails leaves the pointer as it was.
  void give_memory(const value& pointer, space in) {
    value address = allocate(run_, in, name_);
    if (!pointer.has_targets()) return set(pointer, address);
    const ir::entity& caller = run_.top->function.entity;
    note_class(run_, address,
               run_.object_of(pointer).from.is == object_origin::kind::variable
                   ? run_.object_of(pointer).from.class_name
                   : "");
    note_class(run_, address, caller.is_member ? "" : std::string_view(caller.class_name));

    value old = heap_.load(pointer, heap_.paths.size_of_pointer());
    std::vector<target> kept;
    std::ranges::copy_if(heap_.values.targets(old), std::back_inserter(kept), [&](target each) {
      return heap_[each.object].from.in != in &&
             (heap_[each.object].is_visible || heap_.now.objects.find(each.object) != nullptr);
    });
    old.is = scalar::nothing;
    const value either = heap_.values.joined(address, heap_.values.with_targets(old, kept));
    set(pointer, either);
    if (kept.empty()) return;
    allocated_ = address.first.object;
    run_.open_allocations[allocated_] = {pointer, either, address};
  }

  void release(const value& pointer, access how) {
    check_use(run_, pointer, how, name_);
    const bool is_allocation = pointer.is_single() && is_one_of(run_.object_of(pointer).from.is,
                                                                {object_origin::kind::allocation,
                                                                 object_origin::kind::elements});
    if (is_allocation && row_.gives != returns::moved_memory && heap_.is_unique(pointer.first))
      heap_.end_life(pointer.first.object);
  }

  void read_strings(std::size_t index) {
    const value format = argument_at(given_, index);
    check_use(run_, format, access::read);
    const definition* literal = format.is_single() ? run_.object_of(format).from.named : nullptr;
    if (literal == nullptr) return;
    for (const std::size_t each : strings_in(literal->entity.text)) {
      check_use(run_, argument_at(given_, index + 1 + each), access::read);
    }
  }

  void copy_on_this_side() {
    const value target = with_role(argument::target);
    const value count = with_role(argument::bytes);
    if (count.is_zero()) return;
    if (row_.has(argument::source)) check_use(run_, with_role(argument::source), access::read);
    check_use(run_, target, access::write);
    if (row_.has(argument::source))
      return copy_bytes(run_, target, with_role(argument::source), count);
    fill_bytes(run_, target, with_role(argument::filler), count);
  }

  static constexpr std::int64_t size_of_pitched = 32;

  static const cuda_member& pitched_pointer() {
    static const cuda_member pointer({"ptr"}, 0);
    return pointer;
  }

  // LLVM passes the address of a copy.
  value pointer_in_pitched(const value& given) {
    if (heap_.paths.counts_bytes()) return pitched_pointer().pointer_in(run_, given);
    const value copy = make_object(run_, {});
    heap_.store(copy, ir::whole, given);
    const value pointer = pitched_pointer().pointer_in(run_, copy);
    heap_.end_life(copy.first.object);
    return pointer;
  }

  value any_element_of(const value& array) {
    return heap_.values.moved(array,
                              [&](path at) { return heap_.paths.element(at, std::nullopt, 8); });
  }

  value at_symbol_offset(const value& variable) {
    return heap_.values.moved(variable, [&](path at) {
      return heap_.paths.moved(at, with_role(argument::symbol_offset).constant());
    });
  }

  // The device's variable, if that is known.
  value variable_behind(const value& given, access how) {
    check_use(run_, given, how, name_);
    const definition* shadow = given.is_single() && is_shadow(run_.object_of(given).from.in)
                                   ? run_.object_of(given).from.named
                                   : nullptr;
    if (shadow != nullptr && !shadow->entity.references.empty())
      return address_of_entity(run_, shadow->reference(0));
    for (const object_id each : run_.device_variables) heap_.forget({each});
    return value::unknown();
  }

  value result() {
    const value first = argument_at(given_, 0);
    switch (row_.gives) {
      case returns::status:
        return run_.top->is_on_device() ? value{scalar::varying} : value::status_of(allocated_);
      case returns::first_argument:
        return first;
      case returns::host_memory:
        return allocate(run_, space::host, name_);
      case returns::zeroed_memory:
        return allocate(run_, space::host, name_, value::of(0));
      case returns::moved_memory: {
        const value moved = allocate(run_, space::host, name_);
        copy_bytes(run_, moved, first, value::unknown());
        return moved;
      }
      case returns::content:
        return heap_.values.joined(heap_.load(first, heap_.paths.size_of_pointer()),
                                   value::unknown());
      default:
        // It may be a pointer into an argument.
        for (const value& each : given_) {
          if (each.has_targets() && !run_.object_of(each).is_constant && row_.has(argument::reads))
            heap_.escape({&each, 1});
        }
        return value::unknown();
    }
  }

  std::optional<cuda_copy> copy_;
  object_id allocated_ = 0;
};

}  // namespace

value call_known(context& run, const known_callee& callee, argument_list given) {
  return effects(run, callee, given).run();
}

}  // namespace hstdev::audit
