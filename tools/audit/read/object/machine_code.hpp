// The call graph of a plain C or C++ object, from its relocations and its machine code.

#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "util/elf.hpp"

namespace hstdev::audit {

// With indexes into the object's symbols. Of several for one address, the same is always given.
struct machine_reference {
  static constexpr std::size_t at_start_up = 0;  // in place of a symbol that makes it

  std::size_t from;
  std::size_t to;
  bool is_call;
  std::uint64_t offset;  // within the section of `from`
};

std::vector<machine_reference> references_in(const elf_object& object,
                                             const std::vector<elf_symbol>& symbols);

}  // namespace hstdev::audit
