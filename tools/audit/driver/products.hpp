// Sees to it that no product of a command outlasts it without a verdict: it would let the next
// build pass.

#ifndef HSTDEV_AUDIT_DRIVER_PRODUCTS_HPP
#define HSTDEV_AUDIT_DRIVER_PRODUCTS_HPP

#include <filesystem>
#include <string_view>
#include <vector>

#include "model/dossier.hpp"
#include "util/process.hpp"

namespace hstdev::audit {

// Of the file beside a product. It has the news that no object carries: that of an object which an
// error has removed, and that of a link.
inline constexpr std::string_view leaflet_suffix = ".hstdev-audit";

inline std::filesystem::path leaflet_of(const std::filesystem::path& product) {
  return product.native() + std::string(leaflet_suffix);
}

// If there is any.
void leave_news(std::vector<dossier> files, const std::filesystem::path& product);

class provisional_products {
 public:
  using paths = std::vector<std::filesystem::path>;

  provisional_products(paths files, paths temporaries, const std::filesystem::path& scratch);
  provisional_products(const provisional_products&) = delete;
  provisional_products& operator=(const provisional_products&) = delete;
  ~provisional_products();

  // Gives the files other names while they are judged, for a kill that leaves nothing running.
  void set_aside();
  std::filesystem::path where_now(const std::filesystem::path& file) const;
  void accept();

 private:
  paths files_;
  paths temporaries_;  // which --keep leaves outside the scratch folder
  bool is_accepted_ = false;
  last_will sweeper_;
};

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_DRIVER_PRODUCTS_HPP
