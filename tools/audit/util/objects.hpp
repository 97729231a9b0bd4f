// Object files on their own and in static libraries.

#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "util/files.hpp"

namespace hstdev::audit {

struct object_file {
  std::string name;    // as in `a.o`, or `libb.a(a.o)`
  std::string member;  // the `a.o` of the latter
  std::string_view bytes;
  std::shared_ptr<const mapped_file> storage;
};

bool is_archive(std::string_view bytes);

// The members of an archive, or else the file itself, whatever they hold.
std::vector<object_file> objects_in(const std::filesystem::path& file);

}  // namespace hstdev::audit
