// Removes the outputs of a command unless the audit has accepted them. An unchecked object would
// let the next build pass.

#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "model/unit_summary.hpp"
#include "util/process.hpp"

namespace hstdev::audit {

// The suffix of a sidecar file. It holds the findings that no object can: those of a link, and
// those of an object that an error has removed.
inline constexpr std::string_view sidecar_suffix = ".hstdev-audit";

inline std::filesystem::path sidecar_of(const std::filesystem::path& product) {
  return product.native() + std::string(sidecar_suffix);
}

// Writes nothing if the summaries have nothing to report.
void write_sidecar(std::vector<unit_summary> files, const std::filesystem::path& product);

class provisional_products {
 public:
  using paths = std::vector<std::filesystem::path>;

  provisional_products(paths files, paths temporaries, const std::filesystem::path& scratch);
  provisional_products(const provisional_products&) = delete;
  provisional_products& operator=(const provisional_products&) = delete;
  ~provisional_products();

  // Renames the files while they are analysed, so that none stays under its name even if every
  // process is killed.
  void set_aside();
  std::filesystem::path where_now(const std::filesystem::path& file) const;
  void accept();

 private:
  paths files_;
  paths temporaries_;  // which --keep leaves outside the scratch folder
  bool is_accepted_ = false;
  cleanup_process cleanup_;
};

}  // namespace hstdev::audit
