#include "util/compression.hpp"

#include <cstring>
#include <vector>

#include "util/codec.hpp"

namespace hstdev::audit {
namespace {

constexpr std::size_t shortest_match = 6;
constexpr std::size_t longest_match = 1 << 16;
constexpr int candidates_tried = 16;

// Literal bytes, and then a copy of earlier ones.
struct lz_phrase {
  std::string literal;
  std::size_t length = 0;
  std::size_t distance = 0;

  friend auto fields_of(lz_phrase& it) { return std::tie(it.literal, it.length, it.distance); }
};

// For each position, the one before it that starts with bytes of the same hash. 0 is none.
std::vector<std::uint32_t> hash_chains(std::string_view text) {
  constexpr int hash_bits = 16;
  std::vector<std::uint32_t> latest(1 << hash_bits);
  std::vector<std::uint32_t> earlier(text.size());
  for (std::uint32_t i = 1; i + shortest_match <= text.size(); ++i) {
    std::uint64_t start = 0;
    std::memcpy(&start, &text[i], shortest_match);
    std::uint32_t& head = latest[start * 0x9E37'79B9'7F4A'7C15 >> (64 - hash_bits)];
    earlier[i] = head;
    head = i;
  }
  return earlier;
}

}  // namespace

std::string compressed(std::string_view text) {
  const std::vector<std::uint32_t> earlier = hash_chains(text);
  std::string packed;
  lz_phrase next;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view rest = text.substr(at, longest_match);
    std::size_t from = earlier[at];
    for (int tried = 0; from != 0 && tried < candidates_tried; ++tried, from = earlier[from]) {
      const auto length = static_cast<std::size_t>(
          std::ranges::mismatch(rest, text.substr(from)).in1 - rest.begin());
      if (length < shortest_match || length <= next.length) continue;
      next.length = length;
      next.distance = at - from;
    }
    if (next.length == 0) {
      next.literal += text[at++];
    } else {
      at += next.length;
      encode(next, packed);
      next = {};
    }
  }
  encode(next, packed);
  return packed;
}

std::string decompressed(std::string_view packed) {
  std::string text;
  for (lz_phrase next; !packed.empty();) {
    decode(next, packed);
    text += next.literal;
    if (next.distance > text.size() || next.length > (next.distance == 0 ? 0 : longest_match)) {
      throw unreadable("it is damaged");
    }
    // The copy may overlap its own output.
    for (std::size_t left = next.length; left > 0;) {
      const std::size_t count = std::min(left, next.distance);
      text.append(text, text.size() - next.distance, count);
      left -= count;
    }
  }
  return text;
}

}  // namespace hstdev::audit
