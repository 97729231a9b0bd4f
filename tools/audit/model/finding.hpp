// What a check has found. It refers to nothing else, and becomes text last.

#pragma once

#include <compare>
#include <string>
#include <tuple>
#include <vector>

#include "model/places.hpp"

namespace hstdev::audit {

enum class level : unsigned char { off, warning, error };

struct location {
  std::string file;  // empty if there is none
  int line = 0;      // 0 if it is not known

  friend auto operator<=>(const location&, const location&) = default;
  friend auto fields_of(location& it) { return std::tie(it.file, it.line); }
};

inline location location_of(place where) {
  return where.file == nullptr ? location{} : location{where.file->name, where.line};
}

struct note {
  location where;
  std::string message;
  bool is_essential = false;  // it stays when a long chain is shortened
  int time = 0;               // its order at run time; the finding's own line has 0

  friend auto operator<=>(const note&, const note&) = default;
  friend auto fields_of(note& it) {
    return std::tie(it.where, it.message, it.is_essential, it.time);
  }
};

struct finding {
  location where;
  std::string message;
  std::vector<note> notes;
  std::string check;
  std::string fix;
  location site{};              // the first of the user's own lines in the chain
  std::string code{};           // what stands there, without comments
  std::string culprit{};        // the full name of the callee, if the message shortens it
  std::string assumed_class{};  // the finding assumes that every object of this class is the host's
  level severity = level::error;
  bool is_in_baseline = false;  // never stored: the baseline may change

  bool is_shown() const { return severity != level::off && !is_in_baseline; }
  bool is_error() const { return severity == level::error && !is_in_baseline; }

  friend auto operator<=>(const finding&, const finding&) = default;
  friend auto fields_of(finding& it) {
    return std::tie(it.where, it.message, it.notes, it.check, it.fix, it.site, it.code, it.culprit,
                    it.assumed_class, it.severity);
  }
};

}  // namespace hstdev::audit
