// Sees to it that no product of a command outlasts it without a verdict: it would let the next
// build pass.

#ifndef HSTDEV_AUDIT_DRIVER_PRODUCTS_HPP
#define HSTDEV_AUDIT_DRIVER_PRODUCTS_HPP

#include <filesystem>
#include <vector>

#include "driver/plan.hpp"

namespace hstdev::audit {

class provisional_products {
 public:
  provisional_products(const plan& steps, const std::filesystem::path& scratch);
  provisional_products(const provisional_products&) = delete;
  provisional_products& operator=(const provisional_products&) = delete;
  ~provisional_products();

  // Gives the files other names while they are judged, for a kill that leaves nothing running.
  void set_aside();
  void accept();

 private:
  std::vector<std::filesystem::path> files_;
  std::vector<std::filesystem::path>
      temporaries_;  // which --keep leaves outside the scratch folder
  last_will sweeper_;
};

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_DRIVER_PRODUCTS_HPP
