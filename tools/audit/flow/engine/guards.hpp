// Whether a function is sure to come to a wrong use, or a flag may lead it round that.
//
// A function that serves both sides is often given an address for the one while the code for the
// other stands in it. So a branch that the analysis cannot decide has to lead to the use either
// way, unless it only asks whether there is work or whether a call has failed.

#ifndef HSTDEV_AUDIT_FLOW_ENGINE_GUARDS_HPP
#define HSTDEV_AUDIT_FLOW_ENGINE_GUARDS_HPP

#include <functional>
#include <span>
#include <vector>

#include "flow/domain/value.hpp"
#include "flow/ir/linked_units.hpp"

namespace hstdev::audit {

// What the analysis has made of a block's selector, the last time that it ran.
struct decision {
  scalar is = scalar::nothing;  // if the block has not run to its end
  std::int64_t number = 0;
  object_id read_from = 0;
  tick started = 0;
  tick ended = 0;

  bool allows(const ir::block& from, const edge& next) const {
    return is != scalar::nothing && !next.is_exceptional &&
           (is != scalar::constant || is_taken(next, from.edges, number));
  }
};

class guards {
 public:
  // `decisions` has an entry for each block.
  guards(const function_code& function, std::span<const decision> decisions);

  // Those that may choose a side: all that are open, but for tests of a loop, of the thread and of
  // a call's status.
  const std::vector<std::size_t>& branches() const { return branches_; }

  // `faulty` and `rightly_using` are the blocks that use some memory. A branch leads round the
  // fault if `is_flag` says so, or if it chooses between the fault and a right use.
  bool is_unavoidable(const std::vector<std::size_t>& faulty,
                      const std::vector<std::size_t>& rightly_using,
                      const std::function<bool(const decision&)>& is_flag) const;

  // Whether the block ends in a test of a status, and the function goes on after a failure.
  bool handles_failure(std::size_t block) const;

 private:
  std::vector<std::size_t> successors(std::size_t index) const;
  std::vector<bool> blocks_from(std::size_t start, std::size_t stop) const;
  std::vector<bool> blocks_that_go_on(std::vector<bool> known) const;
  void spread(std::vector<bool>& marks, auto follows) const;

  const function_code& function_;
  std::span<const decision> decisions_;
  std::vector<std::size_t> branches_;
};

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_FLOW_ENGINE_GUARDS_HPP
