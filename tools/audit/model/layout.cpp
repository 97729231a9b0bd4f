#include "model/layout.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "util/text.hpp"

namespace hstdev::audit {
namespace {

constexpr std::int64_t widest_vector = 16;

// Device code stores a long double as a double, but starts it where the host would.
constexpr std::int64_t start_of_long_double = 16;

// The file leaves out the toolkit's own structs, such as float4.
layout of_vector_type(std::string_view name) {
  if (name == "dim3") name = "uint3";
  skip(name, "u");
  constexpr std::array<std::pair<std::string_view, std::int64_t>, 7> elements{{{"char", 1},
                                                                               {"short", 2},
                                                                               {"int", 4},
                                                                               {"float", 4},
                                                                               {"longlong", 8},
                                                                               {"long", 8},
                                                                               {"double", 8}}};
  for (const auto& [element, size] : elements) {
    if (!skip(name, element)) continue;
    if (!is_one_of(name, {"1", "2", "3", "4"})) break;
    const std::int64_t count = name.front() - '0';
    return {count * size, count == 3 ? size : std::min(count * size, widest_vector), {}};
  }
  return {};
}

}  // namespace

const type* innermost_element(const type* of) {
  while (is_a(type::kind::array, of)) of = of->target;
  return of;
}

const layout& device_layouts::of(const type* laid_out) {
  const auto [entry, is_new] = known_.try_emplace(laid_out);
  layout& result = entry->second;
  if (!is_new || laid_out == nullptr) return result;

  if (laid_out->is == type::kind::pointer) {
    result = {pointer_size, pointer_size, {}};
  } else if (laid_out->is == type::kind::array) {
    const layout& element = of(laid_out->target);
    result.alignment = element.alignment;
    if (element.size && laid_out->count) result.size = *element.size * *laid_out->count;
  } else if (laid_out->is_complete) {
    result = of_record(*laid_out);
  } else if (laid_out->size) {
    result = {laid_out->size, *laid_out->size, {}};
  } else {
    result = of_vector_type(laid_out->name);
  }
  result.alignment = std::max(result.alignment, laid_out->alignment);
  return result;
}

layout device_layouts::of_record(const type& record) {
  layout result{{}, std::max<std::int64_t>(record.alignment, 1), {}};
  std::int64_t end = 0;
  for (const member& each : record.members) {
    const layout& part = of(each.of);
    if (!part.size) return result;
    const std::int64_t natural =
        record.packing == 0 ? part.alignment : std::min(part.alignment, record.packing);
    const std::int64_t alignment = std::max(natural, each.alignment);
    const std::int64_t unit =
        bits_in_byte *
        (is_long_double(innermost_element(each.of)) ? start_of_long_double : alignment);
    const std::int64_t width = each.width.value_or(*part.size * bits_in_byte);

    std::int64_t start = record.is_union ? 0 : end;
    const bool fits_as_bits = each.width && width > 0 &&
                              (record.packing != 0 || start / unit == (start + width - 1) / unit);
    if (!fits_as_bits) start = rounded_up(start, unit);
    result.bit_offsets.push_back(start);
    end = std::max(end, start + width);
    if (!each.width || !each.name.empty()) result.alignment = std::max(result.alignment, alignment);
  }
  result.size = rounded_up(end, result.alignment * bits_in_byte) / bits_in_byte;
  return result;
}

void device_layouts::correct_size(const type& record, std::optional<std::int64_t> size) {
  layout corrected = of(&record);
  corrected.size = size;
  known_[&record] = std::move(corrected);
}

}  // namespace hstdev::audit
