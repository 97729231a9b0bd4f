// Whether a function is sure to reach a wrong use, or a flag may steer it past that.
//
// A function for both sides is often given a host pointer although it also has code for a device
// pointer. So a use counts only if both edges of each undecided branch lead to it. A branch that
// only tests whether there is work, or whether a call has failed, is exempt.

#pragma once

#include <functional>
#include <span>
#include <vector>

#include "flow/domain/value.hpp"
#include "flow/ir/linked_units.hpp"

namespace hstdev::audit {

// The value of a block's branch condition, when the analysis last ran the block.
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

  // The branches that may choose a side: all undecided ones, except tests of a loop, of the
  // thread's index and of a call's status.
  const std::vector<std::size_t>& branches() const { return branches_; }

  // `faulty` and `correctly_using` are the blocks that use some memory wrongly and correctly. A
  // branch can avoid the fault if `is_flag` says so, or if it chooses between the fault and a
  // correct use.
  bool is_unavoidable(const std::vector<std::size_t>& faulty,
                      const std::vector<std::size_t>& correctly_using,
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
