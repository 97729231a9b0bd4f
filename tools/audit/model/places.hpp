// Places in the source, and whose code they are.

#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace hstdev::audit {

enum class origin : unsigned char {
  standard,  // the toolkit, any copy of CCCL, and the C++ library
  library,
  own_header,
  main_source,
};

struct source_file {
  std::string name;  // as messages give it
  origin from;

  friend auto fields_of(source_file& it) { return std::tie(it.name, it.from); }
};

// What the compiler generates, such as an implicit copy constructor, has no file.
struct place {
  const source_file* file = nullptr;
  int line = 0;

  bool is_own() const { return file != nullptr && file->from > origin::library; }
  bool is_in_main_source() const { return file != nullptr && file->from == origin::main_source; }
  friend auto operator<=>(const place&, const place&) = default;
};

// One source_file for each file, however the tools spell its path.
class source_files {
 public:
  source_files(const std::filesystem::path& main_source, std::string main_name,
               std::vector<std::filesystem::path> toolkit_folders,
               std::vector<std::filesystem::path> library_folders = {});

  const source_file* find(std::string_view spelling);

 private:
  origin origin_of(const std::filesystem::path& spelled, const std::filesystem::path& real) const;

  std::vector<std::filesystem::path> toolkit_folders_;
  std::vector<std::filesystem::path> library_folders_;
  std::map<std::string, const source_file*, std::less<>> by_spelling_;
  std::map<std::filesystem::path, source_file> by_path_;
};

// Without `.` and `..`. It stays relative, and keeps its links unless a `..` leaves one.
std::string normal_name(const std::filesystem::path& file);

}  // namespace hstdev::audit
