// The call graph of a linked program, from the outlines of its files and the machine code of the
// rest.

#ifndef HSTDEV_AUDIT_CHECKS_PROGRAM_JOINED_PROGRAM_HPP
#define HSTDEV_AUDIT_CHECKS_PROGRAM_JOINED_PROGRAM_HPP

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
#include "model/dossier.hpp"
#include "model/outline.hpp"
#include "util/elf.hpp"
#include "util/objects.hpp"

namespace hstdev::audit {

struct linked_object {
  object_file file;  // without bytes, if the command has not kept it
  std::vector<dossier> dossiers;
};

// Gives the line of an instruction from the object's debug information, or nothing.
using line_finder =
    std::function<location(const object_file&, std::string_view section, std::uint64_t offset)>;

// How messages give a path that was relative to `folder`. One file has one such name.
using path_speller = std::function<std::string(const std::string& folder, const std::string& path)>;

class joined_program {
 public:
  // `objects` are in the linker's order, and must outlive it.
  joined_program(const std::vector<linked_object>& objects, path_speller spell);

  const std::vector<const symbol*>& entries() const { return entries_; }

  // Those that no file could see by itself.
  std::vector<fault> faults_in(const reach& reached) const;

  // Gives lines to those of the references that were read from machine code. Returns their files.
  std::set<std::string> locate(const std::vector<frame>& steps, const line_finder& find_line);

 private:
  struct definition {
    const linked_object* in;
    bool is_weak;
    symbol* meaning = nullptr;  // if an outline has it
  };

  struct machine_place {
    const object_file* object;
    std::string_view section;
    std::uint64_t offset;
  };

  definition& define(std::string_view name, const linked_object& in, bool is_weak);
  void add_outline(const linked_object& object, const dossier& file);
  void add_machine_code(const linked_object& object);
  symbol* defined_on_host(std::string_view name) const;
  const source_file* file_named(const std::string& name, origin from);

  path_speller spell_;
  std::deque<outline> outlines_;
  std::deque<symbol> symbols_;
  std::map<std::string, source_file> files_;
  std::unordered_map<std::string_view, definition> on_host_;
  std::unordered_map<std::string_view, symbol*> on_device_;
  std::set<std::string_view> for_the_device_;  // stand-ins, and the device's virtual functions
  std::set<std::string_view> outlined_;        // the host's functions that CUDA sources export
  std::vector<const symbol*> entries_;
  std::vector<fault> open_faults_;
  std::map<std::pair<const symbol*, std::size_t>, machine_place> machine_places_;
};

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_CHECKS_PROGRAM_JOINED_PROGRAM_HPP
