// The object to which std::invoke applies a pointer to a member of Class.

#ifndef HSTDEV_DETAIL_INVOKE_OBJECT_HPP
#define HSTDEV_DETAIL_INVOKE_OBJECT_HPP

#include <hstdev/guard.hpp>
#include <hstdev/hdc.hpp>

namespace hstdev::detail {

template <class Object, class Class>
concept object_of_class = stl::is_same_v<Class, stl::remove_cvref_t<Object>> ||
                          stl::is_base_of_v<Class, stl::remove_cvref_t<Object>>;

// Of std or cuda::std, whose headers the core does without.
template <class T>
concept reference_wrapper = requires(const T& wrapper) {
  requires stl::is_same_v<decltype(wrapper.get()), typename T::type&>;
};

template <class Class, object_of_class<Class> Object>
HSTDEV_HOST_DEVICE constexpr Object&& object_in(Object&& object) noexcept {
  return static_cast<Object&&>(object);
}

HSTDEV_UNCHECKED
template <class Class, reference_wrapper Wrapper>
  requires(!object_of_class<Wrapper, Class>)
HSTDEV_HOST_DEVICE constexpr typename Wrapper::type& object_in(const Wrapper& wrapper) noexcept {
  // libcu++'s has the sides of its element, which get() does not touch.
  if constexpr (!toolkit::is_in_cuda_std<Wrapper>) guard<Wrapper>();
  return wrapper.get();
}

HSTDEV_UNCHECKED
template <class Class, class Pointer>
  requires(!object_of_class<Pointer, Class>)
HSTDEV_HOST_DEVICE constexpr auto object_in(Pointer&& pointer) noexcept(
    noexcept(*static_cast<Pointer&&>(pointer))) -> decltype(*static_cast<Pointer&&>(pointer)) {
  if constexpr (!stl::is_pointer_v<stl::decay_t<Pointer>>) guard<Pointer>();
  return *static_cast<Pointer&&>(pointer);
}

}  // namespace hstdev::detail

#endif  // HSTDEV_DETAIL_INVOKE_OBJECT_HPP
