// Symbols' names as a person reads them. Each function takes a mangled name.

#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hstdev::audit {

// With parameters and template arguments, but without a return type or inline ABI namespaces.
std::string full_name(const std::string& mangled);

// The same, with as many levels of template arguments as fit in a line.
std::string short_name(const std::string& mangled);

// The qualified name alone.
std::string bare_name(const std::string& mangled);

// The last part of that.
std::string unqualified_name(const std::string& mangled);

// The class or namespace that holds it, without the scopes around that.
std::string owner_name(const std::string& mangled);

// Its outermost scope, such as `std`, or else its own name. This one does not demangle.
std::string_view outermost_name(std::string_view mangled);

// Each way in which a pattern may name it.
std::vector<std::string> spellings_of(const std::string& mangled);

// A function, as against a variable.
bool has_parameters(const std::string& mangled);

bool is_instance_of_template(const std::string& mangled);

// A vtable, a thunk for one, or the description of a type.
inline bool is_vtable_or_thunk(const std::string& mangled) {
  return mangled.starts_with("_ZT") && !mangled.starts_with("_ZTH") && !mangled.starts_with("_ZTW");
}

// A constructor, destructor or assignment operator.
bool is_special_member(const std::string& mangled);

// What GCC or clang generates to construct and destroy a file's global objects.
bool is_static_initialiser(const std::string& mangled);

// The `A, B` of `box<A>::f<B>()`.
std::string template_arguments_in_full(const std::string& mangled);

// The `T` of a function `f<T>()`, shortened.
std::string template_argument(const std::string& mangled);

// These two take text that is demangled already.
std::string shortened_type(const std::string& type);

// Removes a word, a single character, or a piece whose brackets and spaces are no structure.
std::string_view take_piece(std::string_view& text);

}  // namespace hstdev::audit
