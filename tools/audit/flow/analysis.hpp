// The points-to analysis: where each pointer can point, in one unit or in a whole program.

#ifndef HSTDEV_AUDIT_FLOW_ANALYSIS_HPP
#define HSTDEV_AUDIT_FLOW_ANALYSIS_HPP

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "flow/ir/linked_units.hpp"
#include "flow/pointer_use.hpp"

namespace hstdev::audit {

// In steps, of which an instruction takes one. docs/checks.md states these.
namespace budget {
// By the size of their code. A link has less, as it holds up the whole build.
constexpr std::size_t of_a_unit(std::size_t bytes) { return 4'000'000 + 8 * bytes; }
constexpr std::size_t of_a_program(std::size_t bytes) { return 2'000'000 + bytes; }

inline constexpr std::size_t of_any_root = 16'000'000;
inline constexpr std::size_t overdraft = 2;  // the factor by which calls under way may go over

// For a call that leads to nothing of CUDA's, unless by a pointer.
inline constexpr std::size_t of_a_side_call = 20'000;
inline constexpr std::size_t of_an_indirect_call = 200'000;
}  // namespace budget

// What holds beyond the function that it was seen in.
struct global_facts {
  std::set<const definition*> registered_variables;
  bool registers_elements = false;
  bool registers_unknown_memory = false;

  // The answer to whether the GPU reaches pageable memory goes where other functions can read it.
  bool keeps_pageable_answer = false;

  // Classes with an object in memory that a kernel can reach, by their unqualified names.
  std::set<std::string, std::less<>> reachable_classes;

  // For the `pointee` of a slot: whether each known pointer there is to device memory that is never
  // copied.
  std::map<ir::index, bool> stays_on_device;
};

struct analysis_result {
  std::vector<misuse> misuses;  // the shortest chains first
  global_facts facts;
  std::vector<const definition*> given_up;  // the roots that the budget did not suffice for
};

enum class scope : unsigned char {
  unit,     // it starts from each function that leads to CUDA, as other files may call any
  program,  // it starts from main, and then from those that this has not come to
};

analysis_result analyse(const linked_units& code, scope of, std::span<const objection> objections);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_FLOW_ANALYSIS_HPP
