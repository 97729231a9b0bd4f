// Lowers the bodies of one unit's functions, and collects the fields and files that they name.

#pragma once

#include <functional>
#include <map>
#include <set>
#include <unordered_map>

#include "flow/ir/lowering.hpp"
#include "model/layout.hpp"

namespace hstdev::audit {

class code_lowering {
 public:
  using entity_finder = std::function<ir::index(const symbol&)>;

  code_lowering(const program& whole, lowered_unit& out, entity_finder entity_of);

  ir::code lower(const symbol& function, bool is_standard);

 private:
  ir::instruction lower(const instruction& step, const symbol& function, bool is_standard);
  ir::operand lower(operand given) const;
  ir::position lower(place where);
  std::int64_t size_of(const type* of);

  ir::index add(ir::field wanted);
  ir::field host_field(const instruction& step, const function_body& body) const;
  ir::field device_field(const type& record, const member& wanted, bool is_standard);
  ir::field device_field(const instruction& step, bool is_standard);
  void add_slots(ir::code& out, const symbol& kernel, ir::slot at, const type* of);

  lowered_unit& out_;
  entity_finder entity_of_;
  bool counts_bytes_;
  device_layouts layouts_;
  std::map<ir::field, ir::index> fields_;
  std::unordered_map<const source_file*, ir::index> files_;
  std::unordered_map<const type*, std::int64_t> record_numbers_;
  std::set<std::int64_t> union_members_;  // by GCC's numbers
};

}  // namespace hstdev::audit
