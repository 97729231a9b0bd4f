#include "model/places.hpp"

#include <charconv>

#include "util/encoding.hpp"
#include "util/files.hpp"
#include "util/text.hpp"

namespace hstdev::audit {

namespace {

// nvcc 13.2 drops the backslashes of octal escapes, and so writes `\303\251` as `303251`.
std::string with_escapes_restored(std::string_view name) {
  constexpr std::size_t digits = 3;
  std::string restored;
  while (!name.empty()) {
    std::string bytes;
    for (std::string_view rest = name; bytes.size() < 4 && starts_with_one_of(rest, {"2", "3"});) {
      unsigned char byte = 0;
      const std::string_view octal = take(rest, digits);
      std::from_chars(octal.data(), octal.data() + octal.size(), byte, 8);
      bytes += static_cast<char>(byte);
    }
    const std::size_t size = bytes.empty() ? 0 : utf8_size(bytes);
    restored += size > 1 ? std::string_view(bytes).substr(0, size) : name.substr(0, 1);
    take(name, size > 1 ? size * digits : 1);
  }
  return restored;
}

std::string name_on_disk(std::string_view spelling) {
  std::string restored = with_escapes_restored(spelling);
  std::error_code ignored;
  const bool is_meant = restored != spelling && !std::filesystem::exists(spelling, ignored) &&
                        std::filesystem::exists(restored, ignored);
  if (is_meant) return restored;
  return std::string(spelling);
}

// Projects fetch a newer CCCL than the toolkit's and pass it with -I, as CCCL advises.
bool is_part_of_cccl(const std::filesystem::path& file) {
  static const std::map<std::string, std::string_view> typical_header = {
      {"cub", "cub.cuh"}, {"cuda", "std/type_traits"}, {"thrust", "device_vector.h"}};
  for (auto above = file.parent_path(); above.has_relative_path(); above = above.parent_path()) {
    const auto header = typical_header.find(above.filename());
    std::error_code ignored;
    if (header != typical_header.end() && exists(above / header->second, ignored)) return true;
  }
  return false;
}

}  // namespace

std::string normal_name(const std::filesystem::path& file) {
  const auto normal = file.lexically_normal();
  return normal == file || real_path(normal) == real_path(file) ? normal : real_path(file);
}

source_files::source_files(const std::filesystem::path& main_source, std::string main_name,
                           std::vector<std::filesystem::path> toolkit_folders,
                           std::vector<std::filesystem::path> library_folders)
    : toolkit_folders_(std::move(toolkit_folders)), library_folders_(std::move(library_folders)) {
  library_folders_.insert(library_folders_.end(),
                          {"/usr/include", "/usr/lib", "/usr/local/include"});
  for (auto& folder : toolkit_folders_) folder = real_path(folder) / "";
  for (auto& folder : library_folders_) folder = real_path(folder) / "";
  by_path_.emplace(real_path(main_source), source_file{std::move(main_name), origin::main_source});
}

const source_file* source_files::find(std::string_view spelling) {
  if (const auto known = by_spelling_.find(spelling); known != by_spelling_.end()) {
    return known->second;
  }
  const std::string name = name_on_disk(spelling);
  const std::filesystem::path real = real_path(name);
  const auto file =
      by_path_.try_emplace(real, source_file{normal_name(name), origin_of(name, real)}).first;
  return by_spelling_[std::string(spelling)] = &file->second;
}

origin source_files::origin_of(const std::filesystem::path& spelled,
                               const std::filesystem::path& real) const {
  // A package manager may link each header into the folder that the compiler is given.
  const std::string linked = real_path(spelled.parent_path()) / "";
  const auto holds_it = [&](const auto& folder) {
    return real.native().starts_with(folder.native()) || linked.starts_with(folder.native());
  };
  if (std::ranges::any_of(toolkit_folders_, holds_it) || contains(linked, "/include/c++/") ||
      spelled.native().starts_with("nvcc_internal_") || is_part_of_cccl(real)) {
    return origin::standard;
  }
  const bool is_library =
      std::ranges::any_of(library_folders_, holds_it) || contains(linked, "/include/hstdev/");
  return is_library ? origin::library : origin::own_header;
}

}  // namespace hstdev::audit
