// What two passes may lay out differently, as their preprocessed sources show it.
//
// It starts from the declarations that differ, and goes on to those that mention their names. It
// may name too many, which costs only the time to ask the host compiler for its layouts.

#pragma once

#include <set>
#include <string_view>
#include <unordered_map>

#include "read/source/statements.hpp"

namespace hstdev::audit {

class pass_dependence {
 public:
  // It refers to both.
  pass_dependence(const statements& host, const statements& device);

  // `head` is where the class has its name.
  bool of_class(place head) const { return packs_differently_ || classes_.contains(head); }

  // Of a global variable, or of a kernel's parameters.
  bool of_global(std::string_view name) const { return globals_.contains(name); }

  bool of_any_line_in(const source_file* file) const { return files_.contains(file); }

 private:
  void add_differences(const statements& host, const statements& device);
  void add(const statement& dependent);
  void add_class(const statement& head);
  void add_name(std::string_view name, const statement& declared_by);
  bool mentions_dependent_name(const statement& given) const;
  bool is_visible(std::string_view name, const statement* scope, const statement& from) const;

  std::unordered_map<std::string_view, int> times_declared_;

  // Types and constants, each with the scope that declares it.
  std::unordered_multimap<std::string_view, const statement*> names_;

  std::set<std::string_view> globals_;
  std::set<std::string_view> class_names_;
  std::set<place> classes_;
  std::set<const source_file*> files_;
  bool packs_differently_ = false;
};

}  // namespace hstdev::audit
