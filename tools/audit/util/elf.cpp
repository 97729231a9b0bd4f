#include "util/elf.hpp"

#include "util/text.hpp"

namespace hstdev::audit {
namespace {

std::string_view part_of(std::string_view bytes, std::uint64_t start, std::uint64_t size) {
  if (start > bytes.size() || size > bytes.size() - start) throw unreadable("it is cut short");
  return bytes.substr(start, size);
}

// In an archive nothing is aligned.
template <class T>
T entry_of(std::string_view table, std::size_t index) {
  T entry;
  part_of(table, index * sizeof entry, sizeof entry)
      .copy(reinterpret_cast<char*>(&entry), sizeof entry);
  return entry;
}

template <class T>
std::string_view bytes_of(const T& entry) {
  return {reinterpret_cast<const char*>(&entry), sizeof entry};
}

std::string_view name_in(std::string_view table, std::size_t start) {
  take(table, start);
  return table.substr(0, table.find('\0'));
}

}  // namespace

bool is_elf_object(std::string_view bytes) {
  return bytes.size() >= sizeof(Elf64_Ehdr) && bytes.starts_with(ELFMAG) &&
         bytes[EI_CLASS] == ELFCLASS64 && bytes[EI_DATA] == ELFDATA2LSB &&
         entry_of<Elf64_Ehdr>(bytes, 0).e_type == ET_REL;
}

elf_object::elf_object(std::string_view bytes)
    : bytes_(bytes), header_(entry_of<Elf64_Ehdr>(bytes, 0)) {
  take(bytes, header_.e_shoff);
  // The first section has the numbers for which the header has no room.
  const auto first = entry_of<Elf64_Shdr>(bytes, 0);
  names_ = header_.e_shstrndx == SHN_XINDEX ? first.sh_link : header_.e_shstrndx;
  for (std::size_t i = 0; i < (header_.e_shnum == 0 ? first.sh_size : header_.e_shnum); ++i) {
    const auto each = entry_of<Elf64_Shdr>(bytes, i);
    const bool is_empty = each.sh_type == SHT_NULL || each.sh_type == SHT_NOBITS;
    sections_.push_back({{}, is_empty ? "" : part_of(bytes_, each.sh_offset, each.sh_size), each});
  }
  const std::string_view names = section_at(names_).bytes;
  for (elf_section& each : sections_) each.name = name_in(names, each.header.sh_name);
}

const elf_section& elf_object::section_at(std::size_t index) const {
  if (index >= sections_.size()) throw unreadable("it refers to a section that it lacks");
  return sections_[index];
}

const elf_section* elf_object::find(std::string_view name) const {
  const auto found = std::ranges::find(sections_, name, &elf_section::name);
  return found == sections_.end() ? nullptr : &*found;
}

std::vector<elf_symbol> elf_object::symbols() const {
  const elf_section* table = find(".symtab");
  if (table == nullptr) return {};
  const elf_section* far_sections = find(".symtab_shndx");
  const std::string_view names = section_at(table->header.sh_link).bytes;
  std::vector<elf_symbol> found;
  for (std::size_t i = 0; i < table->bytes.size() / sizeof(Elf64_Sym); ++i) {
    const auto each = entry_of<Elf64_Sym>(table->bytes, i);
    std::size_t section = each.st_shndx < SHN_LORESERVE ? each.st_shndx : 0;
    if (each.st_shndx == SHN_XINDEX && far_sections != nullptr) {
      section = entry_of<Elf64_Word>(far_sections->bytes, i);
    }
    section_at(section);
    found.push_back({name_in(names, each.st_name), section, each.st_value, each.st_size,
                     static_cast<unsigned char>(ELF64_ST_BIND(each.st_info)),
                     static_cast<unsigned char>(ELF64_ST_TYPE(each.st_info)),
                     each.st_shndx != SHN_UNDEF});
  }
  return found;
}

std::vector<Elf64_Rela> elf_object::relocations_in(const elf_section& table) {
  std::vector<Elf64_Rela> found(table.bytes.size() / sizeof(Elf64_Rela));
  for (std::size_t i = 0; i < found.size(); ++i) found[i] = entry_of<Elf64_Rela>(table.bytes, i);
  return found;
}

// What changes is written anew at the end: the contents, the names, and the table of sections.
std::string elf_object::with_excluded_section(std::string_view name, std::string_view text) const {
  std::string result(bytes_);
  std::vector<elf_section> table = sections_;
  const auto append = [&](elf_section& section, std::string_view bytes) {
    section.header.sh_offset = result.size();
    section.header.sh_size = bytes.size();
    result += bytes;
  };
  if (find(name) == nullptr) {
    Elf64_Shdr added{};
    added.sh_name = static_cast<Elf64_Word>(table[names_].bytes.size());
    added.sh_type = SHT_PROGBITS;
    added.sh_flags = SHF_EXCLUDE;
    added.sh_addralign = 1;
    table.push_back({name, {}, added});
    append(table[names_], std::string(table[names_].bytes).append(name) + '\0');
  }
  append(*std::ranges::find(table, name, &elf_section::name), text);

  result.append(-result.size() % alignof(Elf64_Shdr), '\0');
  Elf64_Ehdr header = header_;
  header.e_shoff = result.size();
  header.e_shnum = static_cast<Elf64_Half>(table.size() < SHN_LORESERVE ? table.size() : 0);
  table.front().header.sh_size = header.e_shnum == 0 ? table.size() : 0;
  for (const elf_section& each : table) result += bytes_of(each.header);
  return result.replace(0, sizeof header, bytes_of(header));
}

}  // namespace hstdev::audit
