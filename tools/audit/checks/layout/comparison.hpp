// Finds the first difference between the sides' layouts of a type that device code depends on.

#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "checks/layout/members.hpp"
#include "checks/layout/usage.hpp"
#include "model/layout.hpp"
#include "read/device/builtins.hpp"

namespace hstdev::audit {

struct layout_difference {
  const type* record = nullptr;  // on the device; none if it is a basic type that differs
  place where;
  std::string subject;  // such as `'size'`; empty for the type itself
  std::string what;     // such as `is at offset 8 on the host and 0 on the device`
  std::vector<std::string> causes{};
};

// Compares the host with one device pass.
class layout_comparison {
 public:
  using capture_order = std::function<std::vector<std::string_view>(const type& closure)>;

  layout_comparison(device_compiler compile, capture_order order)
      : compile_(std::move(compile)), order_(std::move(order)) {}

  // Compares an object that crosses between the sides, and what its pointers lead to.
  std::optional<layout_difference> compare(const type* host, const type* device, const usage& used);

 private:
  field_pairs pairs_of(const type& host, const type& device) const;
  std::optional<std::int64_t> bit_offset_of(const field& on_device);

  void settle_sizes(const type* host, const type* device);
  void ask_for_size(const type& host, const type& device);

  std::optional<layout_difference> of_objects(const type* host, const type* device);
  std::optional<layout_difference> of_pointees(const type* host, const type* device);
  std::optional<layout_difference> of_records(const type& host, const type& device);
  std::optional<layout_difference> of_member(const field& host, const field& device,
                                             std::int64_t bit_offset);
  std::optional<layout_difference> of_member_on_device_alone(const field& given, const type& host,
                                                             const type& device);
  std::optional<layout_difference> of_sizes(const type* host, const type* device);
  bool is_used(const field& on_device) const;

  device_compiler compile_;
  capture_order order_;
  device_layouts layouts_;
  std::set<const type*> settled_;
  std::set<const type*> compared_;
  const usage* used_ = nullptr;
};

}  // namespace hstdev::audit
