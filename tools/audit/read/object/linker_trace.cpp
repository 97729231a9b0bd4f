#include "read/object/linker_trace.hpp"

#include <map>
#include <set>
#include <utility>

#include "util/elf.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

// A member is `(libb.a)a.o` or `libb.a(a.o)`, by the linker. Either name may hold brackets too.
traced_input input_named(std::string_view line) {
  const auto is_file = [](std::string_view name) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(name, ignored);
  };
  skip(line, "trace: ");
  if (is_file(line)) return {std::string(line), {}};
  for (std::size_t at = 1; at < line.size(); ++at) {
    if (line.starts_with('(') && line[at] == ')' && is_file(line.substr(1, at - 1))) {
      return {std::string(line.substr(1, at - 1)), std::string(line.substr(at + 1))};
    }
    if (line.ends_with(')') && line[at] == '(' && is_file(line.substr(0, at))) {
      return {std::string(line.substr(0, at)),
              std::string(line.substr(at + 1, line.size() - at - 2))};
    }
  }
  return {};
}

// An archive can hold several members of one name, and the trace does not say which it means. The
// linker takes a member for a symbol that another object needs.
void drop_unneeded(std::vector<object_file>& objects, std::set<const char*> doubtful) {
  std::set<std::string_view> needed;
  std::set<std::string_view> defined;
  const auto take_object = [&](const object_file& taken) {
    for (const elf_symbol& each : elf_object(taken.bytes).symbols()) {
      if (each.binding != STB_LOCAL) (each.is_defined ? defined : needed).insert(each.name);
    }
  };
  const auto is_needed = [&](const elf_symbol& each) {
    return each.is_defined && each.binding != STB_LOCAL && needed.contains(each.name) &&
           !defined.contains(each.name);
  };
  const auto is_doubtful = [&](const object_file& each) {
    return doubtful.contains(each.bytes.data());
  };
  for (const object_file& each : objects) {
    if (!is_doubtful(each)) take_object(each);
  }
  for (std::size_t left = 0; std::exchange(left, doubtful.size()) != doubtful.size();) {
    for (const object_file& each : objects) {
      if (!is_doubtful(each) || std::ranges::none_of(elf_object(each.bytes).symbols(), is_needed))
        continue;
      take_object(each);
      doubtful.erase(each.bytes.data());
    }
  }
  std::erase_if(objects, is_doubtful);
}

}  // namespace

linker_trace read_linker_trace(std::string_view output) {
  linker_trace trace;
  while (!output.empty()) {
    const std::string_view line = take_line(output);
    if (traced_input input = input_named(line); !input.file.empty()) {
      trace.inputs.push_back(std::move(input));
    } else if (!line.ends_with(".o")) {  // which the compiler has made, and removed again
      trace.other_output.append(line) += '\n';
    }
  }
  return trace;
}

std::vector<object_file> objects_taken(const std::vector<traced_input>& inputs) {
  std::map<std::pair<std::string, std::string>, std::size_t> mentions;
  for (const traced_input& input : inputs) ++mentions[{input.file, input.member}];

  std::vector<object_file> taken;
  std::map<std::string, std::vector<object_file>> files;
  std::set<const char*> doubtful;
  for (const traced_input& input : inputs) {
    const auto mentioned = mentions.extract({input.file, input.member});
    if (!mentioned) continue;
    const auto [known, is_new] = files.try_emplace(input.file);
    if (is_new) known->second = objects_in(input.file);
    // Linkers spell the member of a thin archive in several ways.
    const auto folder = std::filesystem::path(input.file).parent_path();
    const auto is_meant = [&](const object_file& each) {
      return (each.member == input.member ||
              (contains(input.member, "/") && folder / each.member == input.member)) &&
             is_elf_object(each.bytes);
    };
    const auto count = std::ranges::count_if(known->second, is_meant);
    for (const object_file& each : known->second) {
      if (!is_meant(each)) continue;
      taken.push_back(each);
      if (std::cmp_greater(count, mentioned.mapped())) doubtful.insert(each.bytes.data());
    }
  }
  if (!doubtful.empty()) drop_unneeded(taken, std::move(doubtful));
  return taken;
}

}  // namespace hstdev::audit
