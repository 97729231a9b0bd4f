// Symbols' names as a person reads them. Each function takes a mangled name.

#ifndef HSTDEV_AUDIT_NAMES_HPP
#define HSTDEV_AUDIT_NAMES_HPP

#include <string>

namespace hstdev::audit {

// With parameters and template arguments, but without a return type or inline ABI namespaces.
std::string full_name(const std::string& mangled);

// The same, with as many levels of template arguments as fit in a line.
std::string short_name(const std::string& mangled);

// The qualified name alone.
std::string bare_name(const std::string& mangled);

// A constructor, destructor or assignment operator.
bool is_special_member(const std::string& mangled);

// What GCC or clang generates to construct and destroy a file's global objects.
bool is_static_initialiser(const std::string& mangled);

// The `T` of a function `f<T>()`, shortened.
std::string template_argument(const std::string& mangled);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_NAMES_HPP
