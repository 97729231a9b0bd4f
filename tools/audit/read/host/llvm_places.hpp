// The debug information at the end of LLVM IR, which gives each instruction its place.

#pragma once

#include <string_view>
#include <vector>

#include "model/places.hpp"

namespace hstdev::audit {

class llvm_places {
 public:
  llvm_places(std::string_view module, source_files& files);

  // That of an instruction which ends in `!dbg !12`, or else `otherwise`.
  place of(std::string_view instruction, place otherwise);

 private:
  std::size_t node_after(std::string_view text, std::string_view key) const;

  source_files& files_;
  std::vector<std::string_view> nodes_;
  std::vector<const source_file*> file_of_node_;
};

}  // namespace hstdev::audit
