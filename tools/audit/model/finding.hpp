// What a check has found. It refers to nothing else, and becomes text last.

#ifndef HSTDEV_AUDIT_MODEL_FINDING_HPP
#define HSTDEV_AUDIT_MODEL_FINDING_HPP

#include <compare>
#include <string>
#include <string_view>
#include <vector>

namespace hstdev::audit {

enum class level : unsigned char { off, warning, error };

struct location {
  std::string file;  // empty if there is none
  int line = 0;

  friend auto operator<=>(const location&, const location&) = default;
};

struct note {
  location where;
  std::string message;
  bool is_essential = false;  // it stays when a long chain is shortened

  friend auto operator<=>(const note&, const note&) = default;
};

struct finding {
  location where;
  std::string message;
  std::vector<note> notes;
  std::string_view check;
  std::string_view fix;

  friend auto operator<=>(const finding&, const finding&) = default;
};

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_MODEL_FINDING_HPP
