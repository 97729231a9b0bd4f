#include "driver/products.hpp"

namespace hstdev::audit {
namespace {

std::filesystem::path aside(const std::filesystem::path& file) {
  return file.native() + ".unjudged";
}

// And not /dev/null, or /dev/stdout.
bool is_plain_file(const std::filesystem::path& file) {
  std::error_code ignored;
  return is_regular_file(symlink_status(file, ignored));
}

command sweep(const plan& steps, const std::filesystem::path& scratch) {
  command words{R"(rm -rf -- "$1"; for f; do [ -f "$f" ] && [ ! -h "$f" ] && rm -f -- "$f"; done)",
                scratch};
  for (const auto& file : steps.products) words.insert(words.end(), {file, aside(file)});
  words.insert(words.end(), steps.temporaries.begin(), steps.temporaries.end());
  return words;
}

}  // namespace

provisional_products::provisional_products(const plan& steps, const std::filesystem::path& scratch)
    : files_(steps.products), temporaries_(steps.temporaries), sweeper_(sweep(steps, scratch)) {}

provisional_products::~provisional_products() {
  std::error_code ignored;
  for (const auto& file : files_) {
    if (is_plain_file(file)) remove(file, ignored);
    if (is_plain_file(aside(file))) remove(aside(file), ignored);
  }
  for (const auto& file : temporaries_) remove(file, ignored);
  // After a signal, a tool that nvcc has left running may still write one.
  if (!is_interrupted()) sweeper_.revoke();
}

void provisional_products::set_aside() {
  for (const auto& file : files_) {
    if (is_plain_file(file)) rename(file, aside(file));
  }
}

void provisional_products::accept() {
  for (const auto& file : files_) {
    if (!is_plain_file(file) && is_plain_file(aside(file))) rename(aside(file), file);
  }
  files_.clear();
  sweeper_.revoke();
}

}  // namespace hstdev::audit
