#include "flow/engine/copies.hpp"

#include "flow/engine/instructions.hpp"
#include "flow/engine/uses.hpp"
#include "model/layout.hpp"

namespace hstdev::audit {
namespace {

constexpr int host_to_device = 1;
constexpr int device_to_host = 2;
constexpr int device_to_device = 3;
constexpr int driver_type_of_device_memory = 2;

// The fields of CUDA's structs belong to no unit.
constexpr int no_unit = -1;

// With GCC it is not known where a member ends, and a copy of or onto a pointer may go on into the
// next.
void spill_over(context& run, const value& target, const value& count, bool copies_pointer) {
  memory& heap = run.heap;
  if (heap.paths.counts_bytes() || (count.is_constant() && count.number <= pointer_size)) return;
  for (const auto each : heap.values.targets(target)) {
    const bool is_pointer_member =
        !heap.paths.last_name(each.at).empty() &&
        (copies_pointer || std::ranges::any_of(heap.cells_of(each.object), [&](const cell& old) {
           return old.place == area{each.at, ir::whole} && old.held.has_targets();
         }));
    if (is_pointer_member) heap.forget({each.object});
  }
}

// The size in the terms of the access paths, if it is known.
std::optional<std::int64_t> size_of_copy(context& run, const value& target, const value& count) {
  if (!count.is_constant() || count.number <= 0 || count.number >= ir::whole) return std::nullopt;
  if (run.heap.paths.counts_bytes()) return count.number;
  const definition* variable = run.object_of(target).from.named;
  const bool fills_variable = variable != nullptr && target.is_single() &&
                              target.first.at == path::start &&
                              variable->entity.size == count.number;
  return fills_variable ? std::optional(ir::whole) : std::nullopt;
}

// One end of a CUDA_MEMCPY2D or CUDA_MEMCPY3D: its kind of memory, and then a pointer of each kind.
std::pair<value, bool> driver_end(context& run, const value& parameters,
                                  const cuda_member (&end)[3]) {
  const value kind = end[0].enum_in(run, parameters);
  const bool is_on_device = kind.constant() == driver_type_of_device_memory;
  if (is_on_device) return {end[2].pointer_in(run, parameters), true};
  return {run.heap.joined(end[1].pointer_in(run, parameters),
                          kind.constant() == 1 ? value{} : end[2].pointer_in(run, parameters)),
          false};
}

}  // namespace

cuda_member::cuda_member(std::initializer_list<std::string_view> names, std::int64_t offset) {
  for (const std::string_view each : names) fields.emplace_back().name = each;
  fields.back().offset = offset;
}

value cuda_member::address_in(context& run, const value& whole) const {
  return run.heap.values.moved(whole, [&](path at) {
    for (const ir::field& each : fields) at = run.heap.paths.member(at, each, no_unit);
    return at;
  });
}

value cuda_member::pointer_in(context& run, const value& whole) const {
  return run.heap.load(address_in(run, whole), run.heap.paths.size_of_pointer());
}

value cuda_member::enum_in(context& run, const value& whole) const {
  return run.heap.load(address_in(run, whole), run.heap.paths.counts_bytes() ? sizeof(int) : 1);
}

void copy_bytes(context& run, const value& target, const value& source, const value& count) {
  // An empty vector copies its elements from a null pointer.
  if (source.is_zero()) return;
  memory& heap = run.heap;
  if (const std::optional<std::int64_t> size = size_of_copy(run, target, count)) {
    return store_through(run, target, *size, heap.load(source, *size));
  }
  if (count.constant() == pointer_size) {
    const value one = heap.load(source, 1);
    if (one.parts == 0 && one.has_targets()) return store_through(run, target, 1, one);
  }
  const value copied = heap.load(source, ir::whole);
  spill_over(run, target, count, copied.has_targets());
  store_through(run, target, ir::whole, copied, storing::overlays);
}

void fill_bytes(context& run, const value& target, const value& filler, const value& count) {
  const value stored = filler.is_zero() ? filler : value{scalar::computed};
  if (const std::optional<std::int64_t> size = size_of_copy(run, target, count)) {
    return store_through(run, target, *size, stored);
  }
  spill_over(run, target, count, false);
  store_through(run, target, ir::whole, stored, storing::may_replace);
}

void cuda_copy::set_direction(const value& kind) {
  const std::int64_t direction = kind.constant().value_or(0);
  target_is_on_device = direction == host_to_device || direction == device_to_device;
  source_is_on_device = direction == device_to_host || direction == device_to_device;
}

cuda_copy copy_described_by(context& run, argument role, const value& parameters) {
  check_use(run, parameters, access::read);
  cuda_copy copy;
  if (role == argument::copy_3d || role == argument::peer_copy_3d) {
    static const cuda_member source({"srcPtr", "ptr"}, 32);
    static const cuda_member target({"dstPtr", "ptr"}, 96);
    static const cuda_member peer_target({"dstPtr", "ptr"}, 104);
    static const cuda_member kind({"kind"}, 152);
    copy.source = source.pointer_in(run, parameters);
    copy.target = (role == argument::copy_3d ? target : peer_target).pointer_in(run, parameters);
    if (role == argument::copy_3d) copy.set_direction(kind.enum_in(run, parameters));
    return copy;
  }
  static const cuda_member source_2d[]{
      {{"srcMemoryType"}, 16}, {{"srcHost"}, 24}, {{"srcDevice"}, 32}};
  static const cuda_member target_2d[]{
      {{"dstMemoryType"}, 72}, {{"dstHost"}, 80}, {{"dstDevice"}, 88}};
  static const cuda_member source_3d[]{
      {{"srcMemoryType"}, 32}, {{"srcHost"}, 40}, {{"srcDevice"}, 48}};
  static const cuda_member target_3d[]{
      {{"dstMemoryType"}, 120}, {{"dstHost"}, 128}, {{"dstDevice"}, 136}};
  const bool is_2d = role == argument::driver_copy_2d;
  std::tie(copy.source, copy.source_is_on_device) =
      driver_end(run, parameters, is_2d ? source_2d : source_3d);
  std::tie(copy.target, copy.target_is_on_device) =
      driver_end(run, parameters, is_2d ? target_2d : target_3d);
  return copy;
}

void carry_out(context& run, const cuda_copy& copy, std::string_view function) {
  if (copy.count.is_zero()) return;
  const auto use = [&](const value& end, access how, bool is_on_device) {
    // Only one of the two checks may record a correct use. Otherwise a wrong copy would look like
    // one side of a flag.
    const bool is_shadow_end = is_shadow(run.space_of(end.first.object));
    check_use(run, end, is_on_device && !is_shadow_end ? access::copy_on_device : how, function);
    for (const target each : run.heap.values.targets(end)) run.heap[each.object].is_copied = true;
  };
  use(copy.target, access::copy_to, copy.target_is_on_device);
  use(copy.source, access::copy_from, copy.source_is_on_device);
  if (!copy.target.is_unset()) copy_bytes(run, copy.target, copy.source, copy.count);
}

}  // namespace hstdev::audit
