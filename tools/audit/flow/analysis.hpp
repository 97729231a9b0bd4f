// The points-to analysis: where each pointer can point, in one unit or in a whole program.

#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "flow/ir/linked_units.hpp"
#include "flow/pointer_use.hpp"

namespace hstdev::audit {

// In steps, of which an instruction takes one. docs/audit/checks.md states these.
namespace budget {
// These grow with the size of the code. A link gets less, as the whole build waits for it.
constexpr std::size_t of_a_unit(std::size_t bytes) { return 4'000'000 + 8 * bytes; }
constexpr std::size_t of_a_program(std::size_t bytes) { return 2'000'000 + bytes; }

inline constexpr std::size_t of_any_root = 16'000'000;
inline constexpr std::size_t overdraft = 2;  // the factor by which calls under way may go over

// For a call that reaches no CUDA function, except perhaps through a function pointer.
inline constexpr std::size_t of_a_non_cuda_call = 20'000;
inline constexpr std::size_t of_an_indirect_call = 200'000;
}  // namespace budget

// Facts that are learnt in one function and hold for the whole analysis.
struct global_facts {
  std::set<const definition*> registered_variables;
  bool registers_elements = false;
  bool registers_unknown_memory = false;

  // The program stores whether the GPU can access pageable memory, so other functions may test
  // that.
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
  std::vector<const definition*> over_budget;  // the roots that the budget did not suffice for
};

enum class scope : unsigned char {
  unit,     // starts from each function that reaches CUDA, as other files may call any
  program,  // starts from main, and then from the functions that main has not reached
};

analysis_result analyse(const linked_units& code, scope of,
                        std::span<const misuse_test> misuse_tests);

}  // namespace hstdev::audit
