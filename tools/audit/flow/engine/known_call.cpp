#include "flow/engine/known_call.hpp"

#include "flow/engine/copies.hpp"
#include "flow/engine/instructions.hpp"
#include "flow/engine/origins.hpp"
#include "flow/engine/uses.hpp"

namespace hstdev::audit {
namespace {

// The pointer mode that a handle holds, in the libraries' own numbers.
constexpr int for_the_host = 0;
constexpr int for_the_gpu = 1;

// `properties` points to a cudaMemPoolProps, or to the driver's.
bool is_pool_of_device(context& run, const value& properties) {
  static const cuda_member kind({"allocType"}, 0);
  static const cuda_member location({"location", "type"}, 8);
  return kind.enum_in(run, properties).constant() == 1 &&
         location.enum_in(run, properties).constant() == 1;
}

}  // namespace

value known_call::with_role(argument role) const {
  const auto found = std::ranges::find(row_.arguments, role);
  return found == row_.arguments.end()
             ? value::unknown()
             : argument_at(given_, static_cast<std::size_t>(found - row_.arguments.begin()));
}

void known_call::set(const value& pointer, const value& stored, storing how, std::int64_t bytes) {
  check_use(run_, pointer, access::write);
  store_through(run_, pointer, heap_.paths.counts_bytes() ? bytes : 1, stored, how);
}

void known_call::use_on_gpu(const value& pointer, bool writes) {
  check_use(run_, pointer, access::gpu_library, name_);
  if (writes && pointer.has_targets())
    heap_.store(pointer, ir::whole, {scalar::computed}, storing::may_replace);
}

void known_call::apply_to_handle(argument role, std::size_t index) {
  using enum argument;
  const value given = argument_at(given_, index);
  switch (role) {
    case new_host_handle:
    case new_gpu_handle:
      return give_handle(given, value::of(role == new_gpu_handle ? for_the_gpu : for_the_host));
    case new_pool:
      return give_handle(given, is_pool_of_device(run_, argument_at(given_, index + 1))
                                    ? value::of(for_the_gpu)
                                    : value::unknown());
    case mode:
      return heap_.store(with_role(handle), ir::whole, given);
    case scalar:
    case output:
    case result:
      return use_where_handle_says(role, given);
    case new_descriptor:
      descriptor_ = make_object(run_, {});
      return set(given, descriptor_);
    case described: {
      value place = descriptor_;
      place.first.at =
          heap_.paths.moved(path::start, static_cast<std::int64_t>(index) * pointer_size);
      return heap_.store(place, heap_.paths.size_of_pointer(), given);
    }
    case descriptor:
      if (!given.is_single()) return;
      for (const cell& each : heap_.cells_of(given.first.object)) use_on_gpu(each.held, false);
      return;
    default:
      return;
  }
}

bool known_call::has_handle_for_gpu() { return mode_of_handle() == for_the_gpu; }

void known_call::give_handle(const value& pointer, const value& mode) {
  const value made = make_object(run_, {});
  heap_.store(made, ir::whole, mode);
  set(pointer, made);
}

void known_call::use_where_handle_says(argument role, const value& pointer) {
  if (has_handle_for_gpu()) {
    check_use(run_, pointer, access::gpu_library, name_);
  } else if (mode_of_handle() == for_the_host && role != argument::result) {
    check_use(run_, pointer, role == argument::scalar ? access::read : access::write);
  }
  if (role == argument::result)
    heap_.store(pointer, heap_.paths.size_of_pointer(), {scalar::computed}, storing::may_replace);
}

std::optional<std::int64_t> known_call::mode_of_handle() {
  return heap_.load(with_role(argument::handle), ir::whole).constant();
}

}  // namespace hstdev::audit
