#include "read/compile_database.hpp"

#include "util/encoding.hpp"
#include "util/files.hpp"
#include "util/json_reader.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

database_entry read_entry(const json_value& entry, const std::filesystem::path& file) {
  const auto require = [&](bool holds, const json_value& at, const std::string& otherwise) {
    if (!holds) throw bad_input(file, at.line, otherwise);
  };
  const auto string_member = [&](const std::string& name) {
    const json_value* member = entry.find(name);
    require(member != nullptr, entry, "this entry has no " + in_quotes(name));
    require(member->is == json_value::kind::string, *member, in_quotes(name) + " must be a string");
    return member->text;
  };
  require(entry.is == json_value::kind::object, entry, "an entry must be an object");
  const auto folder = real_path(file.parent_path() / string_member("directory"));
  database_entry result{folder, real_path(folder / string_member("file")), {}};
  if (const json_value* arguments = entry.find("arguments")) {
    require(arguments->is == json_value::kind::array, *arguments, "'arguments' must be an array");
    for (const json_value& each : arguments->children) {
      require(each.is == json_value::kind::string, each, "an argument must be a string");
      result.compiler.push_back(each.text);
    }
  } else {
    result.compiler = split_words(string_member("command"));
    // Older versions of CMake go on to a second command, for the dependency file.
    result.compiler.erase(std::ranges::find(result.compiler, "&&"), result.compiler.end());
  }
  require(!result.compiler.empty(), entry, "the command of this entry is empty");
  return result;
}

}  // namespace

std::vector<database_entry> read_compile_database(std::filesystem::path file) {
  if (!is_regular_file(file)) file /= "compile_commands.json";
  if (!is_regular_file(file)) {
    throw std::runtime_error("there is no " + file.string() +
                             "; CMake writes one with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
  }
  const json_value all = read_json(normalized_text(read_file(file)), file);
  if (all.is != json_value::kind::array)
    throw bad_input(file, all.line, "a compile database is an array of entries");
  std::vector<database_entry> entries;
  entries.reserve(all.children.size());
  for (const json_value& each : all.children) entries.push_back(read_entry(each, file));
  return entries;
}

}  // namespace hstdev::audit
