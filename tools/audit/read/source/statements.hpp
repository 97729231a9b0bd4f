// A rough reading of preprocessed C++: the pieces between its semicolons and braces.

#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>
#include <set>
#include <string_view>
#include <vector>

#include "model/places.hpp"

namespace hstdev::audit {

struct statement {
  enum class kind : unsigned char {
    plain,
    opens_class,
    opens_enumeration,
    opens_namespace,
    opens_block
  };

  std::vector<std::string_view> words;  // and signs
  place where;
  int last_line = 0;
  std::size_t index_on_line = 0;  // among those of its scope
  kind is = kind::plain;
  std::string_view name;  // of what it seems to declare: a class, a type, a variable or a function
  const statement* scope = nullptr;

  bool has(std::string_view word) const { return std::ranges::find(words, word) != words.end(); }
  bool is_in(kind opened) const { return scope != nullptr && scope->is == opened; }
};

using statements = std::deque<statement>;

// They point into `preprocessed`.
statements statements_in(std::string_view preprocessed, source_files& files);

inline void add_lines(std::set<place>& places, const statement& of) {
  for (place each = of.where; each.line <= of.last_line; ++each.line) places.insert(each);
}

}  // namespace hstdev::audit
