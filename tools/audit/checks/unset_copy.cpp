#include "checks/unset_copy.hpp"

#include <algorithm>
#include <iterator>
#include <map>

#include "checks/trace.hpp"
#include "model/names.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

bool is_set_by_host(frame use) {
  const symbol* callee = use.made->callee;
  return use.made->how == use::pass_on &&
         (callee == nullptr ||
          (!contains(callee->name, "FromSymbol") && !contains(callee->name, "SymbolSize")));
}

bool may_be_set_by_device(frame use) {
  return !use.target().is_constant && (use.made->is_store || use.made->how == use::pass_on);
}

class copy_examiner {
 public:
  copy_examiner(const reach& reached, std::vector<suppression>& suppressions)
      : reached_(reached),
        suppressions_(suppressions),
        running_(reached.whole(), host_entries(), {}) {}

  variable_copy examine(const symbol& shadow) {
    variable_copy copy{short_name(shadow.name), {}, shadow.is_extern, {}, {}};
    std::vector<frame> sets;
    std::ranges::copy_if(running_.uses_of(shadow), std::back_inserter(sets), is_set_by_host);
    std::vector<fault> reads;
    bool may_be_set = false;
    for (const device_pass_code& device : reached_.whole().devices) {
      const symbol* variable = device.code.find(shadow.registered_as);
      if (variable == nullptr) continue;
      copy.declared_at = location_of(variable->starts_at);
      for (const frame use : running_.uses_of(*variable)) {
        may_be_set |= may_be_set_by_device(use);
        if (use.made->is_store) sets.push_back(use);
      }
      for (const frame use : reached_.uses_of(*variable)) {
        // If another device variable holds its address, the host can fetch that and set it.
        may_be_set |= use.function->is != role::function && use.function->is != role::kernel;
        if (running_.includes(*use.function)) reads.push_back(read_of(copy, use));
      }
    }
    if (!sets.empty()) {
      copy.set_at = location_of(running_.chains_to_own_code(sets.front()).front().back().where());
    } else if (!may_be_set) {
      copy.reads = findings_of(reads, reached_, suppressions_);
      copy.reads.resize(std::min<std::size_t>(copy.reads.size(), 1));
    }
    return copy;
  }

 private:
  // A header's static kernel is in each file, and counts only where it is launched.
  std::vector<const symbol*> host_entries() const {
    std::vector<const symbol*> entries = all_entry_points(reached_.whole());
    std::erase_if(entries, [](const symbol* each) {
      return each->runs_on == side::device && each->is != role::function;
    });
    return entries;
  }

  static fault read_of(const variable_copy& copy, frame use) {
    return {.site = use,
            .message = "device code reads this file's copy of " + in_quotes(copy.name) +
                       ", and only another file's is set",
            .fix =
                "each file has its own copy of a device variable that is static, or compiled "
                "without -rdc. Set it in the file that reads it, or define it once under -rdc",
            .check = unset_copy_check.name};
  }

  const reach& reached_;
  std::vector<suppression>& suppressions_;
  reach running_;
};

// Two files may well have unrelated variables of one name.
bool are_of_one_variable(const variable_copy& first, const variable_copy& second) {
  return first.declared_at == second.declared_at || first.is_extern || second.is_extern;
}

}  // namespace

std::vector<variable_copy> copies_in(const reach& reached, std::vector<suppression>& suppressions) {
  const program& whole = reached.whole();
  const auto is_own_copy = [&](const symbol& shadow) {
    return shadow.is == role::device_variable && !shadow.registered_as.empty() &&
           (!whole.is_relocatable || shadow.registered_as.starts_with("__nv_static_"));
  };
  // The examiner walks the whole file once more.
  if (!whole.host || std::ranges::none_of(*whole.host, is_own_copy)) return {};
  copy_examiner examiner(reached, suppressions);
  std::vector<variable_copy> copies;
  for (const symbol& shadow : *whole.host) {
    if (!is_own_copy(shadow)) continue;
    variable_copy copy = examiner.examine(shadow);
    if (!copy.reads.empty() || !copy.set_at.file.empty()) copies.push_back(std::move(copy));
  }
  return copies;
}

std::vector<finding> find_unset_copies(const std::vector<unit_summary>& files) {
  std::multimap<std::string_view, std::pair<const unit_summary*, const variable_copy*>> set;
  for (const unit_summary& file : files) {
    for (const variable_copy& copy : file.copies) {
      if (copy.reads.empty()) set.emplace(copy.name, std::pair(&file, &copy));
    }
  }
  const auto name_of = [](const unit_summary& file) {
    return std::filesystem::path(file.name).filename().string();
  };
  std::vector<finding> findings;
  for (const unit_summary& file : files) {
    for (const variable_copy& copy : file.copies) {
      const auto [first, last] = set.equal_range(copy.name);
      const auto other = std::find_if(first, last, [&](const auto& each) {
        return are_of_one_variable(copy, *each.second.second);
      });
      if (copy.reads.empty() || other == last) continue;
      const auto [setter, its_copy] = other->second;
      std::vector<note>& notes = findings.emplace_back(copy.reads.front()).notes;
      notes.push_back({copy.declared_at, "nothing sets the copy in " + name_of(file), true});
      notes.push_back({its_copy->set_at, "this sets the copy in " + name_of(*setter), true});
    }
  }
  return findings;
}

const check unset_copy_check{
    "unset-copy", level::warning,
    "A kernel reads its file's copy of a device variable, and only another file's is set."};

}  // namespace hstdev::audit
