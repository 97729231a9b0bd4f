#include "checks/program/call_graph_builder.hpp"

#include <map>
#include <set>
#include <tuple>
#include <unordered_map>

#include "checks/trace.hpp"
#include "model/names.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

// Most external calls go from library headers to the C and C++ library, and never reach a CUDA
// source.
bool may_enter_another_file(frame site, const program& whole) {
  const symbol& target = site.target();
  if (target.runs_on == side::device && !whole.is_relocatable) return false;
  if (target.name.starts_with("_Z")) {
    const std::string_view scope = outermost_name(target.name);
    return scope != "std" && !scope.starts_with("__") && !is_vtable_or_thunk(target.name) &&
           !starts_with_one_of(target.name, {"_Zn", "_Zd"});
  }
  return !target.name.starts_with("__") &&
         (site.where().is_own() || site.function->is == role::data);
}

class call_graph_builder {
 public:
  call_graph_builder(const reach& possible, const reach& reached)
      : possible_(possible), reached_(reached), whole_(reached.whole()) {}

  call_graph build() && {
    std::vector<frame> ends = possible_.uses_of(role::elsewhere);
    std::erase_if(ends, [&](frame site) { return !may_enter_another_file(site, whole_); });
    for (const fault& each : faults_in({all_checks.begin(), all_checks.end()}, possible_)) {
      if (reached_.includes(*each.site.function)) continue;
      ends.push_back(each.site);
      const std::size_t link = add_link(each.site);
      result_.faults.push_back({node_of(*each.site.function), link, std::string(each.check),
                                each.message, std::string(each.fix), each.details});
    }
    for (const frame step : possible_.paths_to(ends)) add_link(step);
    mark_entries();
    if (whole_.host) add_host_stubs_and_aliases(*whole_.host);
    add_virtual_functions();
    return std::move(result_);
  }

 private:
  call_graph::position position_of(place where) {
    if (where.file == nullptr) return {};
    const auto [known, is_new] = files_.try_emplace(where.file, result_.files.size());
    if (is_new) result_.files.push_back(*where.file);
    return {known->second, where.line};
  }

  // All architectures share one node for a function.
  std::size_t node_of(const symbol& each) {
    const auto [known, is_new] =
        nodes_.try_emplace({each.runs_on, each.name}, result_.nodes.size());
    if (is_new)
      result_.nodes.push_back({{each.name}, each.runs_on, each.is, each.reach, false, {}, {}});
    return known->second;
  }

  call_graph::node* find_node(const symbol& each) {
    const auto known = nodes_.find({each.runs_on, each.name});
    return known == nodes_.end() ? nullptr : &result_.nodes[known->second];
  }

  std::size_t add_link(frame step) {
    const std::size_t from = node_of(*step.function);
    const std::size_t to = node_of(step.target());
    std::vector<call_graph::link>& links = result_.nodes[from].links;
    const auto [known, is_new] =
        links_.try_emplace({from, to, step.made->how, step.where()}, links.size());
    if (is_new) links.push_back({to, step.made->how, position_of(step.where())});
    return known->second;
  }

  // A device function, or one for both sides, is no entry point here: the link shows whether the
  // program uses it.
  void mark_entries() {
    for (const symbol* each : entry_points(whole_)) {
      if (call_graph::node* node = find_node(*each)) {
        node->is_entry =
            each->runs_on == side::host ? !has_twin(*each, whole_) : each->is != role::function;
      }
    }
  }

  void add_host_stubs_and_aliases(const side_code& host) {
    for (const symbol& each : host) {
      if (each.reach == linkage::exported) result_.exported.push_back(each.name);
      if (each.is != role::host_stub) continue;
      const std::size_t index = node_of(each);
      result_.nodes[index].starts_at = position_of(first_place_in(each));
    }
    // Sorted, so that each compile gives the same object.
    std::map<std::string_view, const symbol*> aliases;
    for (const auto& [name, meant] : host.names()) {
      if (name != meant->name) aliases.emplace(name, meant);
    }
    for (const auto& [name, meant] : aliases) {
      if (meant->reach == linkage::exported) result_.exported.emplace_back(name);
      if (call_graph::node* node = find_node(*meant)) node->names.emplace_back(name);
    }
  }

  static place first_place_in(const symbol& function) {
    for (const instruction& step : function.body.instructions()) {
      if (step.where.file != nullptr) return step.where;
    }
    return {};
  }

  void add_virtual_functions() {
    std::set<std::string> names;
    for (const device_pass_code& device : whole_.devices) {
      for (const symbol& each : device.code) {
        if (!is_vtable_or_thunk(each.name)) continue;
        for (const reference& to : each.references) names.insert(to.target->name);
      }
    }
    result_.virtual_on_device.assign(names.begin(), names.end());
  }

  const reach& possible_;
  const reach& reached_;
  const program& whole_;
  call_graph result_;
  std::unordered_map<const source_file*, std::size_t> files_;
  std::map<std::pair<side, std::string_view>, std::size_t> nodes_;
  std::map<std::tuple<std::size_t, std::size_t, use, place>, std::size_t> links_;
};

}  // namespace

call_graph call_graph_of(const reach& possible, const reach& reached) {
  return call_graph_builder(possible, reached).build();
}

bool can_be_miscalled(const call_graph& file) {
  return !file.faults.empty() ||
         std::ranges::count(file.nodes, role::host_stub, &call_graph::node::is) > 0;
}

}  // namespace hstdev::audit
