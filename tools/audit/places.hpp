// Places in the source, and whose code they are.

#ifndef HSTDEV_AUDIT_PLACES_HPP
#define HSTDEV_AUDIT_PLACES_HPP

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace hstdev::audit {

enum class origin : unsigned char { library, own_header, main_source };

struct source_file {
  std::string name;
  origin from;
};

// What the compiler generates, such as an implicit copy constructor, has no file.
struct place {
  const source_file* file = nullptr;
  int line = 0;

  bool is_own() const { return file != nullptr && file->from != origin::library; }
  bool is_in_main_source() const { return file != nullptr && file->from == origin::main_source; }
  friend auto operator<=>(const place&, const place&) = default;
};

// One source_file for each file, however the tools spell its path.
class source_files {
 public:
  source_files(const std::filesystem::path& main_source,
               std::vector<std::filesystem::path> library_folders);

  const source_file* find(const std::string& name);

 private:
  origin origin_of(const std::filesystem::path& file) const;

  std::filesystem::path main_source_;
  std::vector<std::filesystem::path> library_folders_;
  std::map<std::string, const source_file*> by_spelling_;
  std::map<std::string, source_file> by_path_;
};

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_PLACES_HPP
