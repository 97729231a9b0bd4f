#include "read/object/linker_trace.hpp"

#include <iterator>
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
void drop_unneeded(std::vector<object_file>& objects, std::set<const char*> ambiguous) {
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
  const auto is_ambiguous = [&](const object_file& each) {
    return ambiguous.contains(each.bytes.data());
  };
  for (const object_file& each : objects) {
    if (!is_ambiguous(each)) take_object(each);
  }
  for (std::size_t left = 0; std::exchange(left, ambiguous.size()) != ambiguous.size();) {
    for (const object_file& each : objects) {
      if (!is_ambiguous(each) || std::ranges::none_of(elf_object(each.bytes).symbols(), is_needed))
        continue;
      take_object(each);
      ambiguous.erase(each.bytes.data());
    }
  }
  std::erase_if(objects, is_ambiguous);
}

// The files in `contents` that the linker can mean. If it spells a member's name in a way that is
// not known here, that is each of them.
std::vector<object_file> candidates_for(const traced_input& input,
                                        const std::vector<object_file>& contents) {
  const auto folder = std::filesystem::path(input.file).parent_path();
  std::vector<object_file> found;
  std::ranges::copy_if(contents, std::back_inserter(found), [&](const object_file& each) {
    // The path of a thin archive's member may start at its folder. That of `ar P` may be cut off.
    return each.member == input.member || folder / each.member == input.member ||
           before(each.member, "/") == input.member;
  });
  return found.empty() && !input.member.empty() ? contents : found;
}

// The other inputs are shared libraries and linker scripts.
std::string_view why_unreadable(const object_file& file) {
  if (file.bytes.starts_with("BC\xc0\xde")) return "it is bitcode, as under clang's -flto";
  return file.member.empty() ? "" : "it is no object of 64-bit ELF";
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

std::vector<object_file> objects_taken(const std::vector<traced_input>& inputs,
                                       std::vector<unjudged_file>& skipped) {
  std::map<std::pair<std::string, std::string>, std::size_t> mentions;
  for (const traced_input& input : inputs) ++mentions[{input.file, input.member}];

  std::vector<object_file> taken;
  std::map<std::string, std::vector<object_file>> files;
  std::set<const char*> seen;
  std::set<const char*> ambiguous;
  for (const traced_input& input : inputs) {
    const auto mentioned = mentions.extract({input.file, input.member});
    if (!mentioned) continue;
    try {
      const auto [known, is_new] = files.try_emplace(input.file);
      if (is_new) known->second = objects_in(input.file);
      const std::vector<object_file> candidates = candidates_for(input, known->second);
      for (const object_file& each : candidates) {
        if (!seen.insert(each.bytes.data()).second) continue;
        if (is_elf_object(each.bytes)) {
          elf_object(each.bytes).symbols();  // throws if it is damaged
          taken.push_back(each);
          if (candidates.size() > mentioned.mapped()) ambiguous.insert(each.bytes.data());
        } else if (const std::string_view cause = why_unreadable(each); !cause.empty()) {
          skipped.push_back({each.name, std::string(cause)});
        }
      }
    } catch (const unreadable& error) {
      skipped.push_back({input.file, error.what()});
    }
  }
  if (!ambiguous.empty()) drop_unneeded(taken, std::move(ambiguous));
  return taken;
}

}  // namespace hstdev::audit
