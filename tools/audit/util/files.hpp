// Whole files, in and out.

#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace hstdev::audit {

std::string read_file(const std::filesystem::path& file);
void write_file(const std::filesystem::path& file, std::string_view text);

// A reader sees the old file or the new one, and never a part.
void replace_file(const std::filesystem::path& file, std::string_view text);

// Whether it is a regular file and no link, unlike /dev/null and /dev/stdout.
bool is_plain_file(const std::filesystem::path& file);

// Absolute and without links, even if there is no such file.
std::filesystem::path real_path(const std::filesystem::path& path);

// For a large file, of which little is read.
class mapped_file {
 public:
  explicit mapped_file(const std::filesystem::path& file);
  mapped_file(const mapped_file&) = delete;
  mapped_file& operator=(const mapped_file&) = delete;
  ~mapped_file();

  std::string_view bytes() const { return bytes_; }

 private:
  std::string_view bytes_;
};

}  // namespace hstdev::audit
