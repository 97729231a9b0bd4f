#include "read/host/llvm_types.hpp"

#include <bit>

#include "model/layout.hpp"
#include "util/stack.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

// With the stars and the parameters that follow it, as clang 14 writes a pointer.
std::string_view leading_type(std::string_view text) {
  std::size_t size = 0;
  for (int angles = 0; size < text.size(); size += group_size(text.substr(size))) {
    angles += text[size] == '<' ? 1 : text[size] == '>' ? -1 : 0;
    if (angles == 0 && text[size] == ' ' && !text.substr(size).starts_with(" (")) break;
  }
  return text.substr(0, size);
}

std::int64_t size_of_scalar(std::string_view name) {
  if (name == "ptr" || name == "double" || name.ends_with('*')) return pointer_size;
  if (name == "half" || name == "bfloat") return 2;
  if (name == "float") return 4;
  if (contains(name, "fp")) return 16;
  const auto bits = skip(name, "i") ? number_in(name) : std::nullopt;
  if (!bits || *bits < 1) return 0;
  return static_cast<std::int64_t>(
      std::bit_ceil(static_cast<std::uint64_t>(*bits - 1) / bits_in_byte + 1));
}

}  // namespace

llvm_types::llvm_types(std::string_view module) {
  while (!module.empty() && !starts_with_one_of(module, {"@", "define ", "declare "})) {
    const std::string_view line = take_line(module);
    if (line.starts_with('%')) definitions_[before(line, " = type ")] = after(line, " = type ");
  }
}

const llvm_types::shape& llvm_types::of(std::string_view spelling) {
  const nesting_level level(depth_);
  spelling = leading_type(spelling);
  const auto [entry, is_new] = shapes_.try_emplace(spelling);
  shape& result = entry->second;
  if (is_new) result = of_whole(spelling);
  return result;
}

llvm_types::shape llvm_types::of_whole(std::string_view spelling) {
  if (const auto named = definitions_.find(spelling); named != definitions_.end()) {
    return of(named->second);
  }
  if (spelling.size() > 1 && contains("}]>", spelling.substr(spelling.size() - 1))) {
    const bool is_vector = spelling.starts_with('<');
    const std::string_view inside = spelling.substr(1, spelling.size() - 2);
    if (spelling.starts_with('{')) return of_struct(inside, false);
    if (is_vector && inside.size() > 1 && inside.starts_with('{')) {
      return of_struct(inside.substr(1, inside.size() - 2), true);
    }
    const shape& element = of(after(inside, " x "));
    const std::int64_t size = number_in(before(inside, " x ")).value_or(0) * element.size;
    return {size, is_vector && size > 0 ? size : element.alignment, {after(inside, " x ")}, {}};
  }
  const std::int64_t size = size_of_scalar(spelling);
  return {size, std::max<std::int64_t>(size, 1), {}, {}};
}

llvm_types::shape llvm_types::of_struct(std::string_view members, bool is_packed) {
  shape result{0, 1, split_at_commas(trim(members)), {}};
  for (const std::string_view each : result.parts) {
    const shape& part = of(each);
    const std::int64_t alignment = is_packed ? 1 : part.alignment;
    result.offsets.push_back(rounded_up(result.size, alignment));
    result.size = result.offsets.back() + part.size;
    result.alignment = std::max(result.alignment, alignment);
  }
  result.size = rounded_up(result.size, result.alignment);
  return result;
}

}  // namespace hstdev::audit
