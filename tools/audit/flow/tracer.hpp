// Runs one host function on unknown arguments, with what it calls and launches, and keeps for each
// pointer where it has come from.

#ifndef HSTDEV_AUDIT_FLOW_TRACER_HPP
#define HSTDEV_AUDIT_FLOW_TRACER_HPP

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "flow/certainty.hpp"
#include "flow/memory.hpp"
#include "flow/misuse.hpp"
#include "flow/survey.hpp"

namespace hstdev::audit {

// One call that is being traced.
struct activation {
  const symbol& function;
  const schedule& plan;
  activation* caller;
  bool is_standard;
  const symbol* kernel = nullptr;  // that it runs in or, on the host, the stub that it belongs to
  bool gives_elements = false;     // each pointer that it loads is to a container's elements

  std::vector<value> variables{};  // for one in memory, its address once it is used
  std::vector<decision> decisions{};
  std::size_t block = 0;
  place where{};
  std::vector<std::pair<std::size_t, misuse>> misuses{};  // each with its block

  bool is_on_device() const { return function.runs_on == side::device; }
};

class tracer {
 public:
  using arguments = std::span<const value>;

  tracer(survey& file, std::size_t budget) : file_(file), memory_(file.shapes), budget_(budget) {}

  // Returns the misuses that `function` is sure to make, once it comes to their lines.
  std::vector<misuse> trace(const symbol& function);

  std::size_t steps() const { return steps_; }

  // Past the budget it follows no more calls, and at twice that it stops.
  bool has_given_up() const { return has_given_up_; }

 private:
  struct out_of_budget {};

  // At the start of a block.
  struct arrival {
    std::optional<contents> state;
    object_id older = 0;  // the objects from before the loop that starts here
    bool has_changed = false;
  };

  // tracer.cpp: the way through a function. A result is empty if that does not return.
  void spend(std::size_t steps);
  std::optional<value> enter(const symbol& function, arguments given);
  std::optional<value> run_blocks();
  void arrive(arrival& at, bool is_last_use);
  std::optional<value> pass_through(std::vector<arrival>& arrivals);
  bool run_block(const block& current, std::optional<value>& result);
  void pass_on_misuses(activation& ended);

  // instructions.cpp
  bool execute(const instruction& step);
  value evaluate(const instruction& step, arguments given);
  value read(operand given);
  void assign(std::size_t variable, const value& given);
  value compare(operation how, const value& a, const value& b);
  value compute(arguments given);
  value move_address(const instruction& step, arguments given);
  value load(const value& pointer, std::int64_t size);
  void store(const value& pointer, std::int64_t size, const value& stored, storing how);
  void check_use(const value& pointer, misuse::kind how);
  void report(misuse::kind how, const value& pointer, std::string_view via);

  // sources.cpp: the objects that addresses come from
  value address_of(const symbol& target);
  value address_of(std::size_t variable);
  value add_object(source from, bool is_blank);
  value allocate(space in, std::string_view by);
  value elements_by_type();
  value initial_value(const symbol& constant);
  source container_in_use();
  place own_place() const;
  void note_class(const value& address, const type* of);

  // calls.cpp
  std::optional<value> call(const value& callee, arguments given);
  std::optional<value> follow(const symbol& callee, arguments given);
  value pass_over(arguments given, bool is_foreign);
  value call_library(meaning means, std::string_view name, arguments given);
  void copy_bytes(const value& target, const value& origin, const value& count);
  void check_view(side of, const value& view);
  void doubt(const value& address);

  // runtime.cpp: CUDA's own functions
  void call_runtime(meaning means, std::string_view name, arguments given);
  void transfer(const value& target, const value& origin, const value& count);
  value symbol_argument(const value& given, std::string_view function);
  void pin(const value& address);

  // launch.cpp
  void launch_by_name(arguments given);
  void launch(const symbol& stub, const std::function<value(std::size_t, const type*)>& argument);
  void prepare_argument(const symbol& kernel, const value& argument, const type* of);
  void run_kernel(const symbol& kernel, arguments given);
  void note_private_memory();

  object& object_at(const value& address) { return memory_.objects[address.object]; }
  space space_of(const value& address) { return memory_.objects.space_of(address); }

  survey& file_;
  memory memory_;
  activation* top_ = nullptr;
  std::size_t depth_ = 0;

  std::size_t steps_ = 0;
  std::size_t budget_;
  std::size_t last_step_ = budget_;  // from which on it follows no call
  bool has_given_up_ = false;

  std::map<const symbol*, object_id> globals_;
  std::map<std::string_view, object_id> device_variables_;  // of all architectures
  std::vector<std::pair<pointee, value>> launched_pointers_;
  bool doubts_elements_ = false;
  std::vector<misuse> found_;
};

// The argument at `index`, which a call that the audit has misread may lack.
inline value argument_at(tracer::arguments given, std::size_t index) {
  return index < given.size() ? given[index] : value{};
}

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_FLOW_TRACER_HPP
