// Access paths: places within an object.

#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "flow/ir/ir.hpp"

namespace hstdev::audit {

// With LLVM a path is an offset in bytes. GCC gives no offsets, so there it is a chain of members'
// names, each with a position in an array.
// NOLINTNEXTLINE(performance-enum-size): each further path has a number too
enum class path : std::uint32_t { start, anywhere };

// What a load or a store touches. With GCC its size is 1, for one element, or else `ir::whole`.
struct area {
  path start = path::start;
  std::int64_t size = ir::whole;

  friend bool operator==(const area&, const area&) = default;
};

class access_paths {
 public:
  explicit access_paths(bool counts_bytes);

  bool counts_bytes() const { return counts_bytes_; }
  std::int64_t size_of_pointer() const { return counts_bytes_ ? 8 : 1; }

  // `wanted` is a field of the unit with that number, and must outlive this.
  path member(path object, const ir::field& wanted, int unit);
  path element(path array, std::optional<std::int64_t> index, std::int64_t element_size);
  path moved(path from, std::optional<std::int64_t> bytes);

  struct overlap {
    path rest;  // from the start of the area
    bool is_sure;
  };

  // Where `inner` lies in `outer`, if it may.
  std::optional<overlap> locate(path inner, area outer);
  path append(path start, path rest);

  // A path that covers both, if they differ only in their array positions.
  std::optional<path> joined(path a, path b);

  bool is_exact(path at) const { return node_of(at).is_exact; }
  bool ends_in_unknown_index(path at) const;
  bool is_inner_than(area a, area b) const;

  // A place that was reached by byte arithmetic, as with offsetof, may be any member of the struct
  // that this returns.
  std::optional<path> struct_behind_offset(path at);

  // The innermost member or array that holds `at`. Pointer arithmetic is assumed to stay inside it.
  path enclosing(path at);

  // Empty with LLVM.
  std::string_view last_name(path at) const;

 private:
  enum class counted : unsigned char { nothing, elements, bytes, unknown };

  struct position {
    counted in = counted::nothing;
    std::int64_t offset = 0;
    std::int64_t stride = 0;  // with LLVM, any multiple of this may be added

    friend auto operator<=>(const position&, const position&) = default;
  };

  struct node {
    path parent = path::start;
    const ir::field* field = nullptr;  // none at the top
    int unit = 0;
    position at{};
    int depth = 0;
    bool is_exact = true;
  };

  enum class likeness : unsigned char { different, possible, same };

  const node& node_of(path at) const { return nodes_[static_cast<std::size_t>(at)]; }
  path intern(node wanted);
  path at_position(path from, position wanted);
  path ancestor(path from, int depth) const;
  path graft(path from, int depth, path onto);
  position sum(position a, position b) const;
  static likeness compare(position a, position b);
  likeness compare_members(const node& a, const node& b) const;
  std::optional<overlap> locate_bytes(position inner, position start, std::int64_t size);

  bool counts_bytes_;
  std::vector<node> nodes_;
  std::map<std::tuple<path, const ir::field*, position>, path> known_;
};

}  // namespace hstdev::audit
