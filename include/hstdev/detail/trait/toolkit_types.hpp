// Recognises the types of the CUDA Toolkit and CCCL by name.
//
// Specialisations would need the types' headers, or forward declarations that clash with a CPU
// program's own `float3` and depend on CCCL's ABI namespaces. They would also live in a header of
// their own, and a file that lacked it would get a different answer for the same type.

#ifndef HSTDEV_DETAIL_TRAIT_TOOLKIT_TYPES_HPP
#define HSTDEV_DETAIL_TRAIT_TOOLKIT_TYPES_HPP

#include <hstdev/detail/text.hpp>
#include <hstdev/detail/type_name.hpp>
#include <hstdev/tags.hpp>

namespace hstdev::detail::toolkit {

enum class rule : unsigned char {
  unknown,
  host,
  device,
  both,
  both_if_c_struct,  // the name could be a user's too, but then seldom that of a C struct
  follows_arguments,
  follows_accessor,
  follows_iterators,
  follows_view,  // a view's iterator or sentinel: a member class, without the view's arguments
};

// thrust::THRUST_300001_SM_750_NS::detail::functional::actor<...> has these parts.
struct name {
  text whole;
  text library;  // thrust; empty in the global namespace
  text scope;    // detail; the same as `leaf` directly in the library's namespace
  text leaf;     // actor; for a member of a class template, that template

  HSTDEV_HOST_DEVICE constexpr explicit name(text type)
      : whole(type), library(""), scope(""), leaf(type.before("<").after_last(':')) {
    const text path = type.before("<");
    if (!path.contains("::")) return;
    library = path.before("::");
    text rest = path.after("::");
    // Some compilers print the inline namespace that carries the version.
    if (rest.starts_with("__3::", "__4::", "_V_", "THRUST_", "CUB_")) rest = rest.after("::");
    scope = rest.before("::");
  }
};

// float3 and its kin, with the over-aligned ones such as double4_16a.
HSTDEV_HOST_DEVICE constexpr bool is_builtin_vector(text type) {
  const text stem = type.before("_");
  return stem.ends_with("1", "2", "3", "4") && type.from(stem.size).is("", "_16a", "_32a") &&
         stem.first(stem.size - 1)
             .is("char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "longlong",
                 "ulonglong", "float", "double");
}

HSTDEV_HOST_DEVICE constexpr rule in_global_namespace(text type) {
  if (type.is("dim3") || is_builtin_vector(type) ||
      type.starts_with("__half", "__nv_bfloat16", "__nv_fp")) {
    return rule::both;
  }
  // cuRAND declares every function of a state __device__.
  if (type.starts_with("curandState")) return rule::device;
  const bool is_of_runtime =
      type.is("cudaPitchedPtr", "cudaExtent", "cudaPos", "cudaOffset3D", "cudaDeviceProp",
              "cudaAccessPolicyWindow", "cudaMemLocation", "cudaMemPoolProps") ||
      (type.starts_with("cuda", "curand", "CU") && type.ends_with("_st", "Desc", "Attributes")) ||
      (type.starts_with("cuda") && type.contains("NodeParams")) ||
      type.starts_with("cudaMemcpy", "cudaMemset", "mtgp32_");
  return is_of_runtime ? rule::both_if_c_struct : rule::unknown;
}

HSTDEV_HOST_DEVICE constexpr rule in_std(name type) {
  // libcu++ takes these over as they are.
  if (type.leaf.is("initializer_list")) return rule::follows_arguments;
  return type.leaf.ends_with("_iterator_tag") ? rule::both : rule::host;
}

HSTDEV_HOST_DEVICE constexpr rule in_cuda_std(name type) {
  if (type.leaf.starts_with("bad_", "istream", "ostream")) return rule::host;
  if (type.leaf.is("mdspan")) return rule::follows_accessor;
  // nvcc matches no template to type_arguments that has a constraint on a value.
  if (type.leaf.is("subrange")) return rule::follows_iterators;
  if (type.whole.ends_with("::__iterator", "::__iterator<true>", "::__iterator<false>",
                           "::__sentinel", "::__sentinel<true>", "::__sentinel<false>")) {
    return rule::follows_view;
  }
  return rule::follows_arguments;
}

// The iterator of a cuda::buffer has the buffer's properties as arguments.
HSTDEV_HOST_DEVICE constexpr rule of_buffer_iterator(text type) {
  if (!type.contains("device_accessible")) return rule::host;
  return type.contains("host_accessible") ? rule::follows_arguments : rule::device;
}

// Many projects have a namespace cuda of their own, and half of CCCL's classes there own a host
// resource. So here the list is of what a kernel can use.
HSTDEV_HOST_DEVICE constexpr rule in_cuda(name type) {
  const text scope = type.scope;
  if (scope.is("std")) return in_cuda_std(type);
  if (scope.is("__host_accessor")) return rule::host;
  if (scope.is("__device_accessor", "__shared_memory_accessor", "shared_memory_mdspan") ||
      (scope.is("device") && type.leaf.is("lane_mask", "warp_shuffle_result"))) {
    return rule::device;
  }
  if (scope.is("heterogeneous_iterator")) return of_buffer_iterator(type.whole);
  if (scope.is("host_mdspan", "device_mdspan", "managed_mdspan", "restrict_mdspan")) {
    return rule::follows_accessor;
  }
  if (scope.starts_with("hierarchy", "layout_stride_relaxed") ||
      scope.is("grid_level", "cluster_level", "block_level", "warp_level", "thread_level",
               "kernel_config", "access_property", "arch_traits_t", "compute_capability") ||
      (scope.is("mr") && type.leaf.ends_with("_accessible"))) {
    return rule::both;
  }
  const bool wraps =
      scope.ends_with("_iterator", "_bijection", "_semaphore") ||
      (scope.starts_with("__") && scope.ends_with("_accessor", "_proxy", "_arguments")) ||
      scope.is("__detail", "atomic", "atomic_ref", "barrier", "latch", "pipeline",
               "pipeline_shared_state", "annotated_ptr", "aligned_size_t", "maximum", "minimum",
               "zip_function", "fast_mod_div", "overflow_result", "complex", "strides");
  return wraps ? rule::follows_arguments : rule::unknown;
}

HSTDEV_HOST_DEVICE constexpr rule in_thrust(name type) {
  if (type.scope.is("system", "mr")) return type.leaf.is("tag") ? rule::both : rule::host;
  if (!type.scope.is(type.leaf, "detail", "random", "cuda_cub")) return rule::unknown;
  const bool owns_memory = type.leaf.contains("vector", "alloc", "resource", "storage");
  return owns_memory ? rule::host : rule::follows_arguments;
}

HSTDEV_HOST_DEVICE constexpr rule in_cub(name type) {
  if (!type.scope.is(type.leaf, "detail")) return rule::unknown;
  if (type.leaf.contains("Device", "Dispatch")) return rule::host;
  const bool is_for_threads =
      type.leaf.starts_with("Block", "Warp", "Agent", "Tile", "CacheModified");
  return is_for_threads ? rule::device : rule::follows_arguments;
}

HSTDEV_HOST_DEVICE constexpr rule rule_for(name type) {
  if (type.library.is("")) return in_global_namespace(type.whole);
  if (type.library.is("std", "__gnu_cxx")) return in_std(type);
  if (type.library.is("cuda")) return in_cuda(type);
  if (type.library.is("thrust")) return in_thrust(type);
  if (type.library.is("cub")) return in_cub(type);
  return type.library.is("cooperative_groups", "nvcuda") ? rule::device : rule::unknown;
}

template <class T>
inline constexpr rule rule_of = rule_for(name(class_name<T>()));

// Users may add no class there, so it has no tag to look for.
template <class T>
inline constexpr bool is_in_cuda_std = class_name<T>().starts_with("cuda::std::");

}  // namespace hstdev::detail::toolkit

#endif  // HSTDEV_DETAIL_TRAIT_TOOLKIT_TYPES_HPP
