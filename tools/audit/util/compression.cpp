#include "util/compression.hpp"

#include <array>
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

std::string phrases_of(std::string_view text) {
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

std::string text_of_phrases(std::string_view packed) {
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

// Binary arithmetic coding. The odds of a bit are learnt from the bits before it in its byte, and
// from the top of the byte before. Both directions narrow the same interval.
class arithmetic_coder {
 public:
  arithmetic_coder() { odds_.fill(certain / 2); }

  // `bit_at(middle, position)` gives each bit, and `shift(byte)` takes each byte that is settled.
  char code_byte(auto bit_at, auto shift) {
    unsigned node = 1;
    for (int position = 7; position >= 0; --position) {
      std::uint32_t& odds = odds_[(previous_ >> 5 << 8) + node];
      const auto middle =
          static_cast<std::uint32_t>(low_ + std::uint64_t{high_ - low_} * odds / certain);
      const bool bit = bit_at(middle, position);
      (bit ? high_ : low_) = bit ? middle : middle + 1;
      odds = bit ? odds + (certain - odds) / inertia : odds - odds / inertia;
      for (; low_ >> 24 == high_ >> 24; low_ <<= 8, high_ = high_ << 8 | 0xFF)
        shift(static_cast<char>(low_ >> 24));
      node = 2 * node + (bit ? 1 : 0);
    }
    previous_ = node & 0xFF;
    return static_cast<char>(previous_);
  }

  std::uint32_t low() const { return low_; }

 private:
  static constexpr std::uint32_t certain = 1 << 16;
  static constexpr std::uint32_t inertia = 32;

  std::array<std::uint32_t, 8 << 8> odds_;
  std::uint32_t low_ = 0;
  std::uint32_t high_ = ~std::uint32_t{0};
  unsigned previous_ = 0;
};

}  // namespace

std::string compressed(std::string_view text) {
  const std::string phrases = phrases_of(text);
  std::string packed = encoded(phrases.size());
  arithmetic_coder coder;
  for (const char byte : phrases) {
    coder.code_byte([&](std::uint32_t, int position) { return (byte >> position & 1) != 0; },
                    [&](char settled) { packed += settled; });
  }
  for (int shift = 24; shift >= 0; shift -= 8) packed += static_cast<char>(coder.low() >> shift);
  return packed;
}

std::string decompressed(std::string_view packed) {
  std::size_t size = 0;
  decode(size, packed);
  std::uint32_t point = 0;
  const auto shift = [&](char /*settled*/) {
    if (packed.empty()) throw unreadable("it is damaged");
    point = point << 8 | static_cast<unsigned char>(take(packed, 1).front());
  };
  for (std::size_t i = 0; i < sizeof point; ++i) shift(0);
  std::string phrases;
  for (arithmetic_coder coder; phrases.size() < size;)
    phrases += coder.code_byte([&](std::uint32_t middle, int) { return point <= middle; }, shift);
  return text_of_phrases(phrases);
}

}  // namespace hstdev::audit
