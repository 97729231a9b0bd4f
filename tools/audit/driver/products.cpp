#include "driver/products.hpp"

#include <algorithm>

#include "util/files.hpp"

namespace hstdev::audit {
namespace {

std::filesystem::path aside(const std::filesystem::path& file) {
  return file.native() + ".unjudged";
}

command cleanup_script(const provisional_products::paths& files,
                       const provisional_products::paths& temporaries,
                       const std::filesystem::path& scratch) {
  command words{R"(rm -rf -- "$1"; for f; do [ -f "$f" ] && [ ! -h "$f" ] && rm -f -- "$f"; done)",
                scratch};
  for (const auto& file : files) words.insert(words.end(), {file, aside(file)});
  words.insert(words.end(), temporaries.begin(), temporaries.end());
  return words;
}

}  // namespace

provisional_products::provisional_products(paths files, paths temporaries,
                                           const std::filesystem::path& scratch)
    : files_(std::move(files)),
      temporaries_(std::move(temporaries)),
      cleanup_(cleanup_script(files_, temporaries_, scratch)) {
  std::error_code ignored;
  for (const auto& file : files_) remove(sidecar_of(file), ignored);
}

provisional_products::~provisional_products() {
  std::error_code ignored;
  for (const auto& file : is_accepted_ ? paths() : files_) {
    if (is_plain_file(file)) remove(file, ignored);
    if (is_plain_file(aside(file))) remove(aside(file), ignored);
  }
  for (const auto& file : temporaries_) remove(file, ignored);
  // After a signal, a tool that nvcc has left running may still write one.
  if (!is_interrupted()) cleanup_.cancel();
}

void provisional_products::set_aside() {
  for (const auto& file : files_) {
    if (is_plain_file(file)) rename(file, aside(file));
  }
}

std::filesystem::path provisional_products::where_now(const std::filesystem::path& file) const {
  return std::ranges::count(files_, file) > 0 && is_plain_file(aside(file)) ? aside(file) : file;
}

void provisional_products::accept() {
  for (const auto& file : files_) {
    if (!is_plain_file(file) && is_plain_file(aside(file))) rename(aside(file), file);
  }
  is_accepted_ = true;
  cleanup_.cancel();
}

void write_sidecar(std::vector<unit_summary> files, const std::filesystem::path& product) {
  if (std::ranges::none_of(files, needs_sidecar) || (exists(product) && !is_plain_file(product)))
    return;
  for (unit_summary& each : files) each.encoded_call_graph = each.packed_code = {};
  replace_file(sidecar_of(product), text_of(files));
}

}  // namespace hstdev::audit
