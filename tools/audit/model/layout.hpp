// Where device code has the members of a class.

#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "model/type.hpp"

namespace hstdev::audit {

inline constexpr std::int64_t bits_in_byte = 8;
inline constexpr std::int64_t pointer_size = 8;

inline std::int64_t rounded_up(std::int64_t value, std::int64_t step) {
  return (value + step - 1) / step * step;
}

struct layout {
  std::optional<std::int64_t> size;
  std::int64_t alignment = 1;
  std::vector<std::int64_t> bit_offsets;  // of the members, up to the first of unknown size
};

// nvcc has lowered each class to a struct, and so the rules of C hold.
class device_layouts {
 public:
  const layout& of(const type* laid_out);

  // For what that struct does not tell. These hold for the classes that are first asked for later.
  void correct_size(const type& record, std::optional<std::int64_t> size);
  void take_from(const type& same, const type& record) { known_[&record] = of(&same); }
  void give_up_on(const type& record) { known_[&record] = {}; }

 private:
  layout of_record(const type& record);

  std::unordered_map<const type*, layout> known_;
};

inline bool is_long_double(const type* of) { return of != nullptr && of->name == "long double"; }

// `of` itself, unless it is an array.
const type* innermost_element(const type* of);

}  // namespace hstdev::audit
