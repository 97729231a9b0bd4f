// The sizes of the types of LLVM IR, and the offsets within them, on a 64-bit CPU.

#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace hstdev::audit {

class llvm_types {
 public:
  struct shape {
    std::int64_t size = 0;  // also where it is not known
    std::int64_t alignment = 1;
    std::vector<std::string_view> parts;  // the members of a struct, or an array's element
    std::vector<std::int64_t> offsets;    // of those members
  };

  explicit llvm_types(std::string_view module);

  // Of the type that `spelling` starts with.
  const shape& of(std::string_view spelling);

 private:
  shape of_struct(std::string_view members, bool is_packed);
  shape of_whole(std::string_view spelling);

  std::unordered_map<std::string_view, std::string_view> definitions_;
  std::unordered_map<std::string_view, shape> shapes_;
  std::size_t depth_ = 0;
};

}  // namespace hstdev::audit
