#include "util/objects.hpp"

#include <ar.h>

#include <iterator>
#include <set>

#include "util/text.hpp"

namespace hstdev::audit {
namespace {

// Such an archive only names its members.
constexpr std::string_view thin_magic = "!<thin>\n";

std::size_t number_in_header(std::string_view field) {
  const auto number = number_in(trim(field));
  if (!number || *number < 0) throw unreadable("it has a damaged member");
  return static_cast<std::size_t>(*number);
}

}  // namespace

bool is_archive(std::string_view bytes) {
  return bytes.starts_with(ARMAG) || bytes.starts_with(thin_magic);
}

std::vector<object_file> objects_in(const std::filesystem::path& file) {
  const auto whole = std::make_shared<const mapped_file>(file);
  std::string_view rest = whole->bytes();
  if (!is_archive(rest)) return {{file, {}, rest, whole}};

  const bool is_thin = take(rest, SARMAG) == thin_magic;
  std::vector<object_file> members;
  std::string_view long_names;
  std::set<std::string> nested;
  while (!rest.empty()) {
    const std::string_view header = take(rest, sizeof(ar_hdr));
    if (header.size() < sizeof(ar_hdr)) throw unreadable("it is cut short");
    std::string_view name = trim(header.substr(0, sizeof(ar_hdr::ar_name)));
    const std::size_t size =
        number_in_header(header.substr(offsetof(ar_hdr, ar_size), sizeof(ar_hdr::ar_size)));
    const bool is_table = is_one_of(name, {"/", "//", "/SYM64/"});
    std::string_view bytes;
    if (is_table || !is_thin) {
      if (bytes = take(rest, size); bytes.size() < size) throw unreadable("it is cut short");
      take(rest, size % 2);
    }
    if (name == "//") long_names = bytes;
    if (is_table) continue;

    if (skip(name, "#1/")) {  // BSD's format has a long name before the contents
      name = take(bytes, number_in_header(name));
      name = name.substr(0, name.find('\0'));
    } else if (skip(name, "/")) {
      const std::size_t start = number_in_header(name.substr(0, name.find_first_of(" :")));
      name = before(long_names.substr(std::min(start, long_names.size())), "\n");
    }
    if (name.starts_with("__.SYMDEF")) continue;
    const std::string member(name.substr(0, name.size() - (name.ends_with('/') ? 1 : 0)));
    const auto path = file.parent_path() / member;
    // An error of the audit removes an object, and leaves the thin archive that names it.
    if (is_thin && !exists(path)) continue;
    const auto storage = is_thin ? std::make_shared<const mapped_file>(path) : whole;
    if (!is_thin || !storage->bytes().starts_with(ARMAG)) {
      members.push_back({file.native() + '(' + member + ')', member,
                         is_thin ? storage->bytes() : bytes, storage});
    } else if (nested.insert(member).second) {
      // A thin archive names a regular one once for each member of that.
      std::ranges::move(objects_in(path), std::back_inserter(members));
    }
  }
  return members;
}

}  // namespace hstdev::audit
