#include "util/files.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <system_error>

namespace hstdev::audit {

std::string read_file(const std::filesystem::path& file) {
  std::string text(std::filesystem::file_size(file), '\0');
  std::ifstream stream(file, std::ios::binary);
  if (!stream.read(text.data(), static_cast<std::streamsize>(text.size()))) {
    throw std::runtime_error("cannot read " + file.string());
  }
  return text;
}

void write_file(const std::filesystem::path& file, std::string_view text) {
  std::ofstream stream(file, std::ios::binary);
  if (!(stream << text << std::flush)) throw std::runtime_error("cannot write " + file.string());
}

void replace_file(const std::filesystem::path& file, std::string_view text) {
  if (exists(file) && !is_regular_file(file)) return write_file(file, text);
  const std::filesystem::path target = real_path(file);
  const std::filesystem::path draft = target.native() + ".draft" + std::to_string(::getpid());
  try {
    write_file(draft, text);
    rename(draft, target);
  } catch (const std::runtime_error&) {
    const std::error_code cause(errno, std::generic_category());
    ::unlink(draft.c_str());
    throw std::system_error(cause, "cannot write " + file.string());
  }
}

bool is_plain_file(const std::filesystem::path& file) {
  std::error_code ignored;
  return is_regular_file(symlink_status(file, ignored));
}

std::filesystem::path real_path(const std::filesystem::path& path) {
  // A `#line` can name anything.
  std::error_code error;
  const auto real = weakly_canonical(std::filesystem::current_path() / path, error);
  return error ? path : real;
}

mapped_file::mapped_file(const std::filesystem::path& file) {
  const std::size_t size = file_size(file);
  if (size == 0) return;
  const int descriptor = ::open(file.c_str(), O_RDONLY | O_CLOEXEC);
  void* start =
      descriptor == -1 ? MAP_FAILED : ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
  const std::error_code cause(errno, std::generic_category());
  ::close(descriptor);
  if (start == MAP_FAILED) throw std::system_error(cause, "cannot read " + file.string());
  bytes_ = {static_cast<const char*>(start), size};
}

mapped_file::~mapped_file() {
  if (!bytes_.empty()) ::munmap(const_cast<char*>(bytes_.data()), bytes_.size());
}

}  // namespace hstdev::audit
