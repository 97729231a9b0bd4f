// Recognises the types of the CUDA Toolkit and libcu++ by name.
//
// Specialisations would need the types' headers, or forward declarations that clash with a CPU
// program's own `float3` and depend on libcu++'s ABI namespace. They would also live in a header of
// their own, and a file that lacked it would get a different answer for the same type.

#ifndef HSTDEV_DETAIL_TRAIT_TOOLKIT_TYPES_HPP
#define HSTDEV_DETAIL_TRAIT_TOOLKIT_TYPES_HPP

#include <hstdev/detail/text.hpp>
#include <hstdev/tags.hpp>

namespace hstdev::detail {

enum class toolkit_kind : unsigned char {
  none,
  host_device,
  host_accessor,
  device_accessor,
  follows_elements,
  follows_accessor,
};

// float3 and its kin, with the over-aligned ones such as double4_16a.
HSTDEV_HOST_DEVICE constexpr bool is_builtin_vector(text name) {
  const text stem = name.before("_");
  if (stem.size == 0) return false;
  const text scalar = stem.first(stem.size - 1);
  return stem.from(scalar.size).is_one_of("1", "2", "3", "4") &&
         name.from(stem.size).is_one_of("", "_16a", "_32a") &&
         scalar.is_one_of("char", "uchar", "short", "ushort", "int", "uint", "long", "ulong",
                          "longlong", "ulonglong", "float", "double");
}

HSTDEV_HOST_DEVICE constexpr bool is_small_float(text name) {
  return name.is_one_of("__half", "__half2", "__nv_bfloat16", "__nv_bfloat162") ||
         name.starts_with("__nv_fp");
}

HSTDEV_HOST_DEVICE constexpr toolkit_kind toolkit_kind_of(text qualified_name) {
  if (!qualified_name.starts_with("cuda::")) {
    const bool known = qualified_name.is_one_of("dim3") || is_builtin_vector(qualified_name) ||
                       is_small_float(qualified_name);
    return known ? toolkit_kind::host_device : toolkit_kind::none;
  }

  const text name = qualified_name.after_last(':');
  if (name.is_one_of("extents", "monostate", "nullopt_t")) return toolkit_kind::host_device;
  if (name.is_one_of("__host_accessor")) return toolkit_kind::host_accessor;
  if (name.is_one_of("__device_accessor")) return toolkit_kind::device_accessor;
  if (name.is_one_of("mdspan", "host_mdspan", "device_mdspan", "managed_mdspan",
                     "restrict_mdspan")) {
    return toolkit_kind::follows_accessor;
  }
  if (name.is_one_of("array", "span", "pair", "tuple", "optional", "variant", "complex",
                     "reference_wrapper", "reverse_iterator", "default_accessor",
                     "aligned_accessor", "__managed_accessor", "__restrict_accessor")) {
    return toolkit_kind::follows_elements;
  }
  return toolkit_kind::none;
}

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_TRAIT_TOOLKIT_TYPES_HPP
