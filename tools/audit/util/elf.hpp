// Object files. Unlike objcopy, this serves every CPU and leaves each byte of code where it is.

#pragma once

#include <elf.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace hstdev::audit {

struct elf_section {
  std::string_view name;
  std::string_view bytes;
  Elf64_Shdr header;
};

struct elf_symbol {
  std::string_view name;
  std::size_t section;  // 0 if it has none
  std::uint64_t start;
  std::uint64_t size;
  unsigned char binding;
  unsigned char kind;
  bool is_defined;
};

// Of 64 bits and little-endian, as all are that nvcc takes. A linked program is none.
bool is_elf_object(std::string_view bytes);

// Each member throws `unreadable` for a damaged file.
class elf_object {
 public:
  explicit elf_object(std::string_view bytes);

  unsigned machine() const { return header_.e_machine; }
  const std::vector<elf_section>& sections() const { return sections_; }
  const elf_section* find(std::string_view name) const;
  std::vector<elf_symbol> symbols() const;
  static std::vector<Elf64_Rela> relocations_in(const elf_section& table);

  // A copy in which the section of that name holds `text`. Linkers leave it out of a program.
  std::string with_excluded_section(std::string_view name, std::string_view text) const;

 private:
  const elf_section& section_at(std::size_t index) const;

  std::string_view bytes_;
  Elf64_Ehdr header_;
  std::size_t names_ = 0;  // the section that holds those of all
  std::vector<elf_section> sections_;
};

}  // namespace hstdev::audit
