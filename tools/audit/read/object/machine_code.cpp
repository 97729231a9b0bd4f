#include "read/object/machine_code.hpp"

#include <cstring>
#include <iterator>
#include <map>
#include <optional>
#include <utility>

#include "util/text.hpp"

namespace hstdev::audit {
namespace {

class machine_code_reader {
 public:
  machine_code_reader(const elf_object& object, const std::vector<elf_symbol>& symbols)
      : object_(object), symbols_(symbols) {
    for (std::size_t i = 0; i < symbols.size(); ++i) {
      const elf_symbol& each = symbols[i];
      if (each.section == 0 || (each.kind != STT_FUNC && each.kind != STT_OBJECT)) continue;
      std::size_t& known = by_address_[{each.section, each.start}];
      if (known == 0 || symbols[known].binding == STB_LOCAL) known = i;
    }
  }

  std::vector<machine_reference> read() && {
    for (const elf_section& table : object_.sections()) {
      const std::size_t section = table.header.sh_info;
      if (table.header.sh_type != SHT_RELA || section >= object_.sections().size()) continue;
      if ((object_.sections()[section].header.sh_flags & SHF_ALLOC) == 0) continue;
      for (const Elf64_Rela& each : elf_object::relocations_in(table)) add(section, each);
    }
    for (const auto& [address, index] : by_address_) {
      if (symbols_[index].kind == STT_FUNC) add_near_references(index);
    }
    return std::move(found_);
  }

 private:
  bool is_x86() const { return object_.machine() == EM_X86_64; }

  std::optional<std::size_t> symbol_around(std::size_t section, std::uint64_t offset) const {
    const auto next = by_address_.upper_bound({section, offset});
    if (next == by_address_.begin()) return std::nullopt;
    const std::size_t index = std::prev(next)->second;
    const elf_symbol& last = symbols_[index];
    return last.section == section && offset - last.start < last.size ? std::optional(index)
                                                                      : std::nullopt;
  }

  void add(std::size_t section, const Elf64_Rela& relocation) {
    const elf_section& code = object_.sections()[section];
    const auto from = code.header.sh_type == SHT_INIT_ARRAY
                          ? machine_reference::at_start_up
                          : symbol_around(section, relocation.r_offset);
    const std::size_t named = ELF64_R_SYM(relocation.r_info);
    if (!from || named >= symbols_.size()) return;

    const auto kind = ELF64_R_TYPE(relocation.r_info);
    const elf_symbol& target = symbols_[named];
    std::optional<std::size_t> to = named;
    if (target.kind == STT_SECTION) {
      // x86 counts from the end of the four bytes.
      const bool is_relative = is_x86() && (kind == R_X86_64_PC32 || kind == R_X86_64_PLT32);
      to = symbol_around(target.section,
                         static_cast<std::uint64_t>(relocation.r_addend + (is_relative ? 4 : 0)));
    } else if (target.section != 0) {
      to = symbol_around(target.section, target.start);
    }
    // The two bytes are those of `call *`, as under -fno-plt.
    const bool is_call = is_x86()
                             ? kind == R_X86_64_PLT32 ||
                                   code.bytes.substr(0, relocation.r_offset).ends_with("\xff\x15")
                             : kind == R_AARCH64_CALL26 || kind == R_AARCH64_JUMP26;
    if (to) found_.push_back({*from, *to, is_call, relocation.r_offset});
  }

  // The assembler itself fills in the distance to a static function of the same section.
  void add_near_references(std::size_t from) {
    const elf_symbol& function = symbols_[from];
    const std::string_view code = object_.sections()[function.section].bytes;
    const std::uint64_t end = std::min<std::uint64_t>(function.start + function.size, code.size());
    for (std::uint64_t at = function.start; at + 4 <= end; at += is_x86() ? 1 : 4) {
      std::uint32_t word = 0;
      std::memcpy(&word, &code[at], sizeof word);
      // AArch64's B and BL have 26 bits, which count instructions.
      const bool is_branch = (word >> 26 & 0x1f) == 5;
      if (word == 0 || (!is_x86() && (!is_branch || word << 6 == 0))) continue;
      const std::int64_t distance = is_x86() ? std::int64_t{static_cast<std::int32_t>(word)} + 4
                                             : static_cast<std::int32_t>(word << 6) / 16;
      const auto to =
          by_address_.find({function.section, at + static_cast<std::uint64_t>(distance)});
      if (to != by_address_.end() && symbols_[to->second].binding == STB_LOCAL &&
          (!is_x86() || follows_x86_opcode(code.substr(0, at)))) {
        found_.push_back({from, to->second, true, at});
      }
    }
  }

  // That of `call`, `jmp` or `lea`.
  static bool follows_x86_opcode(std::string_view code) {
    return code.ends_with('\xe8') || code.ends_with('\xe9') ||
           (code.size() > 1 && code[code.size() - 2] == '\x8d');
  }

  const elf_object& object_;
  const std::vector<elf_symbol>& symbols_;
  std::map<std::pair<std::size_t, std::uint64_t>, std::size_t> by_address_;
  std::vector<machine_reference> found_;
};

}  // namespace

std::vector<machine_reference> references_in(const elf_object& object,
                                             const std::vector<elf_symbol>& symbols) {
  return machine_code_reader(object, symbols).read();
}

}  // namespace hstdev::audit
