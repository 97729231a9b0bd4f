#include "flow/known/known_functions.hpp"

#include <iterator>
#include <unordered_map>

#include "model/names.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

using function_index = std::unordered_map<std::string, known_callee>;

void add_rows(function_index& index, std::span<const known_function> rows, bool is_of_cuda) {
  for (const known_function& row : rows) {
    for (std::string& name : expanded_names(row.names)) {
      auto& [key, callee] = *index.try_emplace(std::move(name)).first;
      callee = {&row, key, is_of_cuda};
    }
  }
}

const function_index& index_for(side runs_on) {
  const auto build = [](side wanted) {
    function_index index;
    if (wanted == side::device) {
      add_rows(index, device_functions(), false);
    } else {
      add_rows(index, host_library_functions(), false);
      add_rows(index, cuda_functions(), true);
      add_rows(index, cuda_library_functions(), true);
    }
    return index;
  };
  static const function_index of_host = build(side::host);
  static const function_index of_device = build(side::device);
  return runs_on == side::host ? of_host : of_device;
}

// Without what a compiler, the C library or a version of CUDA's interface adds to a symbol.
std::string_view undecorated(std::string_view name) {
  skip(name, "__builtin_");
  skip(name, "__isoc99_") || skip(name, "__isoc23_");
  for (const std::string_view suffix : {"_ptds", "_ptsz", "_64", "_v2", "_v3", "_v4", ".inline"}) {
    if (name.ends_with(suffix)) name.remove_suffix(suffix.size());
  }
  return name;
}

std::vector<std::string> spellings_in_table(const std::string& mangled) {
  if (!mangled.starts_with("_Z")) return {std::string(undecorated(mangled))};
  if (starts_with_one_of(mangled, {"_Znwm", "_Znam"})) return {"new"};
  if (starts_with_one_of(mangled, {"_ZdlPv", "_ZdaPv"})) return {"delete"};
  if (outermost_name(mangled) != "std") return {};
  const std::string name(trim(bare_name(mangled)));
  return {name, name.substr(0, name.rfind("::")) + "::*"};
}

}  // namespace

std::vector<std::string> expanded_names(std::string_view names) {
  std::vector<std::string> found;
  while (!(names = trim(names)).empty()) {
    std::vector<std::string> heads{""};
    for (std::string_view word = take_until_blank(names); !word.empty();) {
      const bool is_choice = skip(word, "{");
      std::string_view tails = take(word, word.find(is_choice ? '}' : '{'));
      if (is_choice) take(word, 1);
      std::vector<std::string> longer;
      do {
        const std::string_view tail = take(tails, tails.find(','));
        for (const std::string& head : heads) longer.push_back(head + std::string(tail));
      } while (skip(tails, ","));
      heads = std::move(longer);
    }
    std::ranges::move(heads, std::back_inserter(found));
  }
  return found;
}

known_callee find_known_function(const std::string& mangled, side runs_on) {
  const function_index& index = index_for(runs_on);
  for (const std::string& spelling : spellings_in_table(mangled)) {
    if (const auto found = index.find(spelling); found != index.end()) return found->second;
  }
  return {};
}

}  // namespace hstdev::audit
