// How each toolchain is made to fail on code that it accepts but must not emit.
// "guard" in docs/internals.md has the table.

#ifndef HSTDEV_DETAIL_GUARD_TRIPWIRE_HPP
#define HSTDEV_DETAIL_GUARD_TRIPWIRE_HPP

#include <hstdev/detail/error_attribute.hpp>
#include <hstdev/detail/stl.hpp>
#include <hstdev/detail/type_name.hpp>
#include <hstdev/tags.hpp>

namespace hstdev::detail {

HSTDEV_HOST_DEVICE constexpr char in_identifier(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ? c : '_';
}

// The name as null-terminated arrays, which is the form that an asm operand needs.
template <class T, class = stl::make_integer_sequence<int, type_name<T>().first(200).size>>
struct spelled;

template <class T, int... Index>
struct spelled<T, stl::integer_sequence<int, Index...>> {
  static constexpr text source = type_name<T>();
  static constexpr char name[] = {source.data[Index]..., '\0'};
  static constexpr char identifier[] = {in_identifier(source.data[Index])..., '\0'};
};

}  // namespace hstdev::detail

// A tripwire is a function template that this pass must not emit a call to. The last resort leaves
// it undefined, for the assembler or linker to miss. It cannot name the type then: nvcc (12.2,
// 13.0) aborts on an undefined function whose template argument has no external linkage.
// clang-format off
#if HSTDEV_DETAIL_CHECKS_WHEN_EMITTED
#  define HSTDEV_DETAIL_DEVICE_TRIPWIRE(name) __host__ void name() {}
#  define HSTDEV_DETAIL_HOST_TRIPWIRE(name, message) __device__ void name() {}
#  define HSTDEV_DETAIL_TRIPWIRE_ARGUMENT(T) T
#elif !HSTDEV_DETAIL_DEVICE_PASS && HSTDEV_USE_ERROR_ATTRIBUTE
#  define HSTDEV_DETAIL_HOST_TRIPWIRE(name, message) \
    HSTDEV_DETAIL_ERROR_IF_CALLED(message) void name() { __asm__ volatile(""); }
#  define HSTDEV_DETAIL_TRIPWIRE_ARGUMENT(T) T
#else
#  define HSTDEV_DETAIL_DEVICE_TRIPWIRE(name) __device__ void name();
#  define HSTDEV_DETAIL_HOST_TRIPWIRE(name, message) void name();
#  define HSTDEV_DETAIL_TRIPWIRE_ARGUMENT(T) void
#endif

// An asm operand that is a computed string puts a type's name into the error. ptxas quotes a string
// that it cannot parse, and from compute_90 on it parses a PTX-only target too. With -rdc it is
// also handed functions that no kernel reaches, so there the error is left to nvlink, as a missing
// symbol.
#if !HSTDEV_DETAIL_HAS_ASM_STRING_OPERANDS
#  define HSTDEV_DETAIL_TRIP_DEVICE(tripwire, T, message) \
    error::tripwire<HSTDEV_DETAIL_TRIPWIRE_ARGUMENT(T)>()
#elif HSTDEV_DETAIL_RELOCATABLE_DEVICE_CODE
#  define HSTDEV_DETAIL_TRIP_DEVICE(tripwire, T, message)                                        \
    asm volatile("{ .extern .func hstdev_" #tripwire "__%0(); call hstdev_" #tripwire "__%0; }" \
                 ::"C"(spelled<T>::identifier))
#else
#  define HSTDEV_DETAIL_TRIP_DEVICE(tripwire, T, message) \
    asm volatile("\"" message "\";" ::"C"(spelled<T>::name))
#endif
// clang-format on

#endif  // HSTDEV_DETAIL_GUARD_TRIPWIRE_HPP
