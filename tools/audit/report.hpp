// Puts faults into words, in the compiler's format.

#ifndef HSTDEV_AUDIT_REPORT_HPP
#define HSTDEV_AUDIT_REPORT_HPP

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "faults.hpp"

namespace hstdev::audit {

// Collects the faults of all source files of one command.
class report {
 public:
  // "error" or "warning".
  explicit report(std::string_view severity) : severity_(severity) {}

  void add(const std::vector<fault>& faults);
  bool empty() const { return text_.empty(); }

  // Every fault, and then how to fix each kind, once.
  std::string text() const;

 private:
  std::string_view severity_;
  std::string text_;
  std::set<std::string_view> fixes_;
};

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_REPORT_HPP
