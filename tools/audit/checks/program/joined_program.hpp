// The call graph of a linked program, from the call graphs of its files and the machine code of the
// rest.

#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "checks/check.hpp"
#include "model/call_graph.hpp"
#include "model/unit_summary.hpp"
#include "util/elf.hpp"
#include "util/objects.hpp"

namespace hstdev::audit {

struct linked_object {
  object_file file;  // without bytes, if the command has not kept it
  std::vector<unit_summary> summaries;
};

// Gives the line of an instruction from the object's debug information, or nothing.
using line_finder =
    std::function<location(const object_file&, std::string_view section, std::uint64_t offset)>;

// Gives the one spelling that messages use for a path that was relative to `folder`.
using path_speller = std::function<std::string(const std::string& folder, const std::string& path)>;

class joined_program {
 public:
  // `objects` are in the linker's order, and must outlive it.
  joined_program(const std::vector<linked_object>& objects, path_speller spell);

  const std::vector<const symbol*>& entries() const { return entries_; }

  // The faults that no single file shows.
  std::vector<fault> faults_in(const reach& reached) const;

  // Gives lines to those of the references that were read from machine code. Returns their files.
  std::set<std::string> locate(const std::vector<frame>& steps, const line_finder& find_line);

 private:
  struct definition {
    const linked_object* in;
    bool is_weak;
    symbol* meaning = nullptr;  // if a call graph has it
  };

  struct machine_place {
    const object_file* object;
    std::string_view section;
    std::uint64_t offset;
  };

  definition& define(std::string_view name, const linked_object& in, bool is_weak);
  void add_call_graph(const linked_object& object, const unit_summary& file);
  void add_machine_code(const linked_object& object);
  symbol* defined_on_host(std::string_view name) const;
  const source_file* file_named(const std::string& name, origin from);

  path_speller spell_;
  std::deque<call_graph> call_graphs_;
  std::deque<symbol> symbols_;
  std::map<std::string, source_file> files_;
  std::unordered_map<std::string_view, definition> on_host_;
  std::unordered_map<std::string_view, symbol*> on_device_;
  std::set<std::string_view> for_the_device_;    // host stubs, and the device's virtual functions
  std::set<std::string_view> exported_by_cuda_;  // the host's functions that CUDA sources export
  std::vector<const symbol*> entries_;
  std::vector<fault> deferred_faults_;
  std::map<std::pair<const symbol*, std::size_t>, machine_place> machine_places_;
};

}  // namespace hstdev::audit
