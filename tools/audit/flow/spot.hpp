// Places within an object.

#ifndef HSTDEV_AUDIT_FLOW_SPOT_HPP
#define HSTDEV_AUDIT_FLOW_SPOT_HPP

#include <compare>
#include <cstdint>
#include <deque>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "model/layout.hpp"
#include "model/symbol.hpp"

namespace hstdev::audit {

// GCC names a member and does not say where it is, and LLVM does the reverse. So with GCC a spot is
// a chain of members, and its offset counts the elements of the outermost array. With LLVM it is
// an offset in bytes. Device code tells both, and follows the host.
struct spot {
  std::uint32_t members = 0;  // 0 is the empty chain
  std::int64_t offset = 0;
  std::int64_t stride = 0;  // with an unknown index, any multiple of this may be added

  bool is_exact() const { return stride == 0; }
  friend auto operator<=>(const spot&, const spot&) = default;
};

// What a load or a store touches.
struct area {
  static constexpr std::int64_t to_the_end = std::numeric_limits<std::int64_t>::max();

  spot start;
  std::int64_t size = to_the_end;
};

class geometry {
 public:
  explicit geometry(bool counts_bytes) : counts_bytes_(counts_bytes) {}

  bool counts_bytes() const { return counts_bytes_; }

  // Each of these gives nothing if it cannot tell.
  std::optional<spot> member_of(spot object, const instruction& step, side by);
  std::optional<spot> member_of(spot object, const type& record, const member& wanted);
  std::optional<spot> element_of(spot array, const instruction& step, side by,
                                 std::optional<std::int64_t> index);
  spot element_at(spot array, std::optional<std::int64_t> index, std::int64_t element_size) const;

  // The size of what `step` loads or stores, or of a type of the device.
  std::int64_t size_of(const instruction& step);
  std::int64_t size_of(const type* of);

  // Where `inner` is as seen from the start of `outer`, if it may lie there.
  std::optional<spot> within(spot inner, area outer);
  spot placed(spot relative, spot start);

  // Empty with LLVM.
  std::string_view innermost_name(spot at) const { return links_[at.members].name; }

  bool is_same(spot a, spot b) const;
  bool is_member_of(spot inner, spot outer) const;  // at any depth

  // In two objects, of which nothing says that they are not one.
  bool may_be_same_member(spot a, spot b) const;

  // A spot that stands for both.
  std::optional<spot> joined(spot a, spot b) const;

 private:
  struct link {
    std::uint32_t outer;
    std::uint32_t depth;
    std::string_view name;
    std::int64_t identity;  // tells apart the members of one name, as a tuple has
    side by;
  };

  std::optional<spot> member_named(spot object, const type& record, std::string_view name);
  std::uint32_t chain(std::uint32_t outer, std::string_view name, std::int64_t identity, side by);
  std::uint32_t moved_chain(std::uint32_t members, std::uint32_t dropped, std::uint32_t onto);
  std::uint32_t front_of(std::uint32_t members, std::uint32_t depth) const;
  bool is_same_chain(std::uint32_t a, std::uint32_t b) const;

  bool counts_bytes_;
  device_layouts layouts_;
  std::vector<link> links_{{0, 0, {}, 0, side::host}};
  std::map<std::tuple<std::uint32_t, std::int64_t, side, std::string_view>, std::uint32_t> chains_;
  std::map<const type*, std::int64_t> record_numbers_;
  std::deque<std::string> captures_;
};

// A base has no name on the host, so in a chain of members it is left out.
bool selects_base(const instruction& step);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_FLOW_SPOT_HPP
