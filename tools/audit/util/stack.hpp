// A large stack for deep recursion: in generated code a sum of n terms nests n levels deep.

#pragma once

#include <cstddef>
#include <functional>

#include "util/text.hpp"

namespace hstdev::audit {

// Runs `work` with a stack of 1 GiB, of which only the part in use takes memory.
void on_large_stack(const std::function<void()>& work);

// Counts one level of a reader's recursion, so that no input exhausts that stack.
class nesting_level {
 public:
  explicit nesting_level(std::size_t& depth) : depth_(depth) {
    if (depth_ == deepest) throw unreadable("it nests too deeply");
    ++depth_;
  }
  nesting_level(const nesting_level&) = delete;
  nesting_level& operator=(const nesting_level&) = delete;
  ~nesting_level() { --depth_; }

 private:
  static constexpr std::size_t deepest = 100'000;
  std::size_t& depth_;
};

}  // namespace hstdev::audit
