// GCC's built-in functions in device code, where they appear undeclared and without `__builtin_`.
// Measured on nvcc 12.2 to 13.2; the test audit/against_ptx holds both lists against nvcc.

#ifndef HSTDEV_AUDIT_BUILTINS_HPP
#define HSTDEV_AUDIT_BUILTINS_HPP

#include <string_view>

#include "text.hpp"

namespace hstdev::audit {

// The device has these, although the C library declares them for the host alone.
inline bool is_device_builtin(std::string_view name) {
  return is_one_of(name, {"alloca", "ffs", "ffsll"});
}

// nvcc accepts these and then drops them, and no header declares them as C functions.
inline bool is_host_builtin(std::string_view name) {
  return name.ends_with("_overflow") ||
         is_one_of(name, {"bswap16",    "bswap32",        "bswap64",     "clrsb",
                          "clrsbl",     "clrsbll",        "clzl",        "constant_p",
                          "ctz",        "ctzl",           "ctzll",       "expect_with_probability",
                          "fpclassify", "frame_address",  "isgreater",   "isgreaterequal",
                          "isinf_sign", "isless",         "islessequal", "islessgreater",
                          "isnormal",   "isunordered",    "memchr",      "object_size",
                          "parity",     "parityl",        "parityll",    "popcountl",
                          "prefetch",   "return_address", "signbitf",    "strchr",
                          "strpbrk",    "strrchr",        "strstr"});
}

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_BUILTINS_HPP
