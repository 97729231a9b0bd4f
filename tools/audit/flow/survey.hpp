// What all the traces of one file share.

#ifndef HSTDEV_AUDIT_FLOW_SURVEY_HPP
#define HSTDEV_AUDIT_FLOW_SURVEY_HPP

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "flow/callee.hpp"
#include "flow/schedule.hpp"
#include "flow/spot.hpp"
#include "model/program.hpp"

namespace hstdev::audit {

// In instructions. docs/checks.md states these.
namespace budget {
inline constexpr std::size_t of_a_side_call = 5'000;  // which leads to nothing of CUDA's
inline constexpr std::size_t of_a_trace = 1'000'000;
inline constexpr std::size_t of_any_file = 2'000'000;
inline constexpr std::size_t for_each_instruction = 20;  // of the file, on top of that
}  // namespace budget

// A kernel, and a type that the pointers in its arguments point to.
using pointee = std::pair<const symbol*, const type*>;

// What the traces have learnt, besides misuses.
struct lessons {
  symbol_set pinned_variables;
  bool pins_elements = false;
  bool pins_unknown_memory = false;

  // Classes with an object in memory that a kernel can reach, by their unqualified names.
  std::set<std::string, std::less<>> reachable_classes;

  // Whether each launch gives it device memory that is never copied.
  std::map<pointee, bool> stays_on_device;
};

class survey {
 public:
  // `reached` is what the program can come to. The traces follow no other call.
  survey(const program& whole, const std::vector<const symbol*>& reached);

  const program& whole;
  geometry shapes;
  lessons learnt;
  symbol_set too_long;  // functions that have used up the budget of a side call

  const callee_facts& facts(const symbol& callee);
  const schedule& schedule_of(const symbol& function);

  bool is_reached(const symbol& function) const { return reached_.contains(&function); }
  bool has_callers(const symbol& function) const { return called_.contains(&function); }

  // Whether it leads to a launch, device memory, a device variable or a view.
  bool matters(const symbol& function) const { return mattering_.contains(&function); }
  bool may_pin(const symbol& function) const { return pinning_.contains(&function); }
  bool makes_code_addresses(const symbol& kernel) const { return making_code_.contains(&kernel); }
  bool replaces_new() const { return replaces_new_; }

 private:
  symbol_set with_users(auto is_start) const;

  symbol_set reached_;
  symbol_set called_;
  std::unordered_map<const symbol*, std::vector<const symbol*>> users_;
  std::unordered_map<const symbol*, callee_facts> facts_;
  std::unordered_map<const symbol*, schedule> schedules_;
  symbol_set mattering_;
  symbol_set pinning_;
  symbol_set making_code_;
  bool replaces_new_ = false;
};

// The device's variable that the host's `shadow` stands for, if it is one.
const symbol* variable_behind(const symbol& shadow, const program& whole);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_FLOW_SURVEY_HPP
