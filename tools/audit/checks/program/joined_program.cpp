#include "checks/program/joined_program.hpp"

#include "checks/trace.hpp"
#include "checks/wording.hpp"
#include "model/names.hpp"
#include "read/object/machine_code.hpp"
#include "read/object/summary_section.hpp"
#include "util/codec.hpp"

namespace hstdev::audit {
namespace {

std::vector<elf_symbol> symbols_of(const linked_object& object) {
  return object.file.bytes.empty() ? std::vector<elf_symbol>()
                                   : elf_object(object.file.bytes).symbols();
}

// Every exported symbol is an entry point, as in an audited file. A vtable is not, nor is the
// deleting destructor D0: they run only if some code constructs an object.
bool is_machine_entry(const elf_symbol& each) {
  return each.binding == STB_GLOBAL && !is_vtable_or_thunk(std::string(each.name)) &&
         !each.name.ends_with("D0Ev");
}

// Whether some of it is from a C or C++ source. Not if it also has unaudited CUDA: nothing tells
// which functions of that are there only for the kernels' sake.
bool has_plain_part(const linked_object& object) {
  const elf_object code(object.file.bytes);
  const auto call_graphs = static_cast<std::size_t>(std::ranges::count_if(
      object.summaries, [](const unit_summary& file) { return !file.encoded_call_graph.empty(); }));
  return count_cuda_sources(code) <= call_graphs &&
         (call_graphs == 0 || count_sources(code) > call_graphs);
}

// For each symbol, the symbol with the name of its source file, or null if that is not known. A
// local symbol follows that name. The others can be assigned only if there is one C or C++ source.
std::vector<const elf_symbol*> sources_of(const std::vector<elf_symbol>& table) {
  std::vector<const elf_symbol*> sources;
  std::vector<const elf_symbol*> plain;
  const elf_symbol* current = nullptr;
  for (const elf_symbol& each : table) {
    if (each.kind == STT_FILE && !each.name.empty()) current = &each;
    if (current == &each && !is_cuda_file_symbol(each)) plain.push_back(&each);
    sources.push_back(each.binding == STB_LOCAL ? current
                      : plain.size() == 1       ? plain.front()
                                                : nullptr);
  }
  return sources;
}

}  // namespace

joined_program::joined_program(const std::vector<linked_object>& objects, path_speller spell)
    : spell_(std::move(spell)) {
  for (const linked_object& object : objects) {
    for (const elf_symbol& each : symbols_of(object)) {
      if (each.is_defined && each.binding != STB_LOCAL)
        define(each.name, object, each.binding != STB_GLOBAL);
    }
    for (const unit_summary& file : object.summaries) {
      if (!file.encoded_call_graph.empty()) add_call_graph(object, file);
    }
  }
  for (symbol& each : symbols_) {
    for (reference& to : each.references) {
      if (to.target->is != role::elsewhere) continue;
      const auto on_device = on_device_.find(to.target->name);
      symbol* defined = to.target->runs_on == side::host ? defined_on_host(to.target->name)
                        : on_device == on_device_.end()  ? nullptr
                                                         : on_device->second;
      if (defined != nullptr) to.target = defined;
    }
  }
  for (const linked_object& object : objects) {
    if (!object.file.bytes.empty() && has_plain_part(object)) add_machine_code(object);
  }
}

// As the linker chooses: the first that is not weak, or else the first.
auto joined_program::define(std::string_view name, const linked_object& in, bool is_weak)
    -> definition& {
  definition& chosen = on_host_.try_emplace(name, definition{&in, is_weak}).first->second;
  if (chosen.is_weak && !is_weak && chosen.in != &in) chosen = {&in, is_weak};
  return chosen;
}

symbol* joined_program::defined_on_host(std::string_view name) const {
  const auto found = on_host_.find(name);
  return found == on_host_.end() ? nullptr : found->second.meaning;
}

const source_file* joined_program::file_named(const std::string& name, origin from) {
  return &files_.try_emplace(name, source_file{name, from}).first->second;
}

void joined_program::add_call_graph(const linked_object& object, const unit_summary& file) {
  const call_graph& graph = call_graphs_.emplace_back(decoded<call_graph>(file.encoded_call_graph));
  std::vector<const source_file*> files;
  files.reserve(graph.files.size());
  for (const source_file& each : graph.files)
    files.push_back(file_named(spell_(file.folder, each.name), each.from));
  const auto place_of = [&](call_graph::position at) {
    return at.file == call_graph::no_file ? place{} : place{files.at(at.file), at.line};
  };

  const std::size_t first = symbols_.size();
  for (const call_graph::node& node : graph.nodes) {
    symbol& added = symbols_.emplace_back(node.names.at(0), node.runs_on);
    added.is = node.is;
    added.starts_at = place_of(node.starts_at);
    if (node.is_entry) entries_.push_back(&added);
    for (const std::string& name : node.names) {
      if (node.is == role::host_stub) for_the_device_.insert(name);
      if (node.reach == linkage::local) continue;
      if (node.runs_on == side::device) {
        on_device_.emplace(name, &added);
      } else if (definition& chosen = define(name, object, node.reach != linkage::exported);
                 chosen.in == &object) {
        chosen.meaning = &added;
      }
    }
  }
  for (std::size_t i = 0; i < graph.nodes.size(); ++i) {
    for (const call_graph::link& each : graph.nodes[i].links) {
      symbols_[first + i].references.push_back(
          {&symbols_.at(first + each.target), each.how, place_of(each.where)});
    }
  }
  for (const call_graph::deferred_fault& each : graph.faults) {
    const symbol& function = symbols_.at(first + each.function);
    deferred_faults_.push_back({.site = {&function, &function.references.at(each.link)},
                                .message = each.message,
                                .fix = each.fix,
                                .details = each.details,
                                .check = each.check});
  }
  exported_by_cuda_.insert(graph.exported.begin(), graph.exported.end());
  for_the_device_.insert(graph.virtual_on_device.begin(), graph.virtual_on_device.end());
}

void joined_program::add_machine_code(const linked_object& object) {
  const elf_object code(object.file.bytes);
  const std::vector<elf_symbol> table = code.symbols();
  const auto in_a_call_graph = [&](const elf_symbol& each) {
    return each.binding == STB_LOCAL ? nullptr : defined_on_host(each.name);
  };
  if (std::ranges::none_of(table, in_a_call_graph)) return;

  const std::vector<const elf_symbol*> sources = sources_of(table);
  // After a partial link, some of the code is from CUDA sources, whose call graphs are exact.
  const auto is_from_cuda = [&](std::size_t index) {
    if (table[index].binding != STB_LOCAL)
      return table[index].is_defined && exported_by_cuda_.contains(table[index].name);
    return sources[index] != nullptr && is_cuda_file_symbol(*sources[index]);
  };
  std::map<std::size_t, symbol*> own;
  const auto symbol_for = [&](std::size_t index) {
    const auto [known, is_new] = own.try_emplace(index);
    if (is_new) {
      const bool starts_up = index == machine_reference::at_start_up;
      known->second =
          &symbols_.emplace_back(starts_up ? "_GLOBAL__sub_I_" : table[index].name, side::host);
      known->second->is = table[index].kind == STT_FUNC ? role::function : role::data;
      if (starts_up || is_machine_entry(table[index])) entries_.push_back(known->second);
    }
    return known->second;
  };
  for (const machine_reference& each : references_in(code, table)) {
    const elf_symbol& target = table[each.to];
    if (is_from_cuda(each.from) || (is_from_cuda(each.to) && in_a_call_graph(target) == nullptr))
      continue;
    const elf_symbol* source = sources[each.from];
    const place somewhere{file_named(
        source == nullptr ? object.file.name : std::string(source->name), origin::main_source)};
    symbol& from = *symbol_for(each.from);
    // A plain C++ compiler sees no annotations, and so puts the device's virtual functions into its
    // own vtables.
    if (is_vtable_or_thunk(from.name) && for_the_device_.contains(target.name)) continue;
    symbol* to = in_a_call_graph(target);
    if (to == nullptr && !target.is_defined) continue;
    machine_places_[{&from, from.references.size()}] = {
        &object.file, code.sections()[table[each.from].section].name, each.offset};
    from.references.push_back({to == nullptr ? symbol_for(each.to) : to,
                               each.is_call ? use::call : use::address, somewhere});
  }
}

std::vector<fault> joined_program::faults_in(const reach& reached) const {
  std::vector<fault> faults;
  for (const fault& each : deferred_faults_) {
    if (std::ranges::count(reached.uses_of(each.site.target()), each.site.made, &frame::made) > 0)
      faults.push_back(each);
  }
  for (fault& each : audit::faults_in({&device_call_check}, reached)) {
    const place defined = each.site.target().starts_at;
    if (const place here = each.site.where(); here.file != nullptr && here.line == 0) {
      each.details.push_back("that is in " + described(*each.site.function) +
                             "; -g would give the line");
    }
    if (defined.file != nullptr)
      each.last_notes.push_back(
          {location_of(defined), "the program has it from here, for the device alone", true});
    faults.push_back(std::move(each));
  }
  return faults;
}

std::set<std::string> joined_program::locate(const std::vector<frame>& steps,
                                             const line_finder& find_line) {
  std::set<std::string> sources;
  for (const frame step : steps) {
    const auto index = static_cast<std::size_t>(step.made - step.function->references.data());
    const auto at = machine_places_.extract({step.function, index});
    if (!at || step.function->is != role::function) continue;
    const location found = find_line(*at.mapped().object, at.mapped().section, at.mapped().offset);
    if (found.line == 0) continue;
    const std::string name = spell_({}, found.file);
    const origin from = name.starts_with("/usr/include/") ? origin::library : origin::main_source;
    const_cast<reference*>(step.made)->where = {file_named(name, from), found.line};
    sources.insert(name);
  }
  return sources;
}

}  // namespace hstdev::audit
