#include <catch2/generators/catch_generators.hpp>

#include <random>

#include "read/object/machine_code.hpp"
#include "read/object/summary_section.hpp"
#include "samples.hpp"
#include "util/json.hpp"

namespace hstdev::audit::tests {

template <class T>
std::string raw_bytes(const std::vector<T>& entries) {
  return {reinterpret_cast<const char*>(entries.data()), entries.size() * sizeof(T)};
}

// The global function `caller` calls the static `helper`, and that calls the undefined `callee`.
// Only the second call has a relocation.
std::string object_with_calls(Elf64_Half machine) {
  using namespace std::string_literals;
  const bool is_x86 = machine == EM_X86_64;
  const std::string code =
      is_x86 ? "\xe8\0\0\0\0\xc3\x90\x90\xe8\xf3\xff\xff\xff\xc3\x90\x90"s
             : raw_bytes<std::uint32_t>({0x9400'0000, 0xd65f'03c0, 0x97ff'fffe, 0xd65f'03c0});
  const std::string names = "\0.text\0.symtab\0helper\0caller\0callee\0"s;
  const auto at = [&](const char* name) { return static_cast<Elf64_Word>(names.find(name)); };
  const std::vector<Elf64_Sym> symbols{
      {},
      {at("helper"), ELF64_ST_INFO(STB_LOCAL, STT_FUNC), 0, 2, 0, 8},
      {at("caller"), ELF64_ST_INFO(STB_GLOBAL, STT_FUNC), 0, 2, 8, 8},
      {at("callee"), ELF64_ST_INFO(STB_GLOBAL, STT_NOTYPE), 0, SHN_UNDEF, 0, 0}};
  const Elf64_Rela call = is_x86 ? Elf64_Rela{1, ELF64_R_INFO(3, R_X86_64_PLT32), -4}
                                 : Elf64_Rela{0, ELF64_R_INFO(3, R_AARCH64_CALL26), 0};

  std::string body;
  std::vector<Elf64_Shdr> sections(1);
  const auto add = [&](Elf64_Word name, Elf64_Word kind, const std::string& bytes, Elf64_Word link,
                       Elf64_Word info) {
    sections.push_back({name, kind, SHF_ALLOC, 0, sizeof(Elf64_Ehdr) + body.size(), bytes.size(),
                        link, info, 1, 0});
    body += bytes;
  };
  add(0, SHT_STRTAB, names, 0, 0);
  add(at(".text"), SHT_PROGBITS, code, 0, 0);
  add(at(".symtab"), SHT_SYMTAB, raw_bytes(symbols), 1, 2);
  add(0, SHT_RELA, raw_bytes(std::vector{call}), 3, 2);

  Elf64_Ehdr header{};
  std::ranges::copy(std::string_view(ELFMAG "\2\1"), header.e_ident);
  header.e_type = ET_REL;
  header.e_machine = machine;
  header.e_shoff = sizeof header + body.size();
  header.e_shnum = static_cast<Elf64_Half>(sections.size());
  header.e_shstrndx = 1;
  return raw_bytes(std::vector{header}) + body + raw_bytes(sections);
}

// With that many sections, of which the second has the names and the others are empty.
std::string object_with_sections(std::size_t count) {
  const bool has_many = count >= SHN_LORESERVE;
  Elf64_Ehdr header{};
  std::ranges::copy(std::string_view(ELFMAG "\2\1"), header.e_ident);
  header.e_type = ET_REL;
  header.e_shoff = sizeof header + 8;
  header.e_shnum = static_cast<Elf64_Half>(has_many ? 0 : count);
  header.e_shstrndx = 1;
  std::vector<Elf64_Shdr> sections(count);
  sections[0].sh_size = has_many ? count : 0;
  sections[1].sh_type = SHT_STRTAB;
  sections[1].sh_offset = sizeof header;
  sections[1].sh_size = 8;
  return raw_bytes(std::vector{header}) + std::string(8, '\0') + raw_bytes(sections);
}

unit_summary sample_summary() {
  unit_summary file;
  file.name = "a b\n.cu";
  file.kernels = 3;
  file.findings = {{{"a.cu", 7}, "1 wrong ", {{{"b.cu", 2}, "note", true, -1}}, "guard", "fix"}};
  return file;
}

TEST_CASE("a section is added and replaced, however many the object has") {
  for (const std::size_t count : std::array<std::size_t, 3>{2, SHN_LORESERVE - 1, 70'000}) {
    const std::string plain = object_with_sections(count);
    const std::string first = elf_object(plain).with_excluded_section(".note", "first");
    const std::string second = elf_object(first).with_excluded_section(".note", "2nd");
    const elf_object read(second);
    CHECK(read.sections().size() == count + 1);
    CHECK(read.sections().back().name == ".note");
    CHECK(read.sections().back().bytes == "2nd");
    CHECK(read.sections().back().header.sh_flags == SHF_EXCLUDE);
  }
}

TEST_CASE("summaries are read as they were written, also from joined texts") {
  const std::string text = text_of(std::vector{sample_summary()});
  const std::vector<unit_summary> read = summaries_in(text + text);
  REQUIRE(read.size() == 2);
  CHECK(read[1].name == sample_summary().name);
  CHECK(read[1].kernels == 3);
  CHECK(read[1].findings == sample_summary().findings);
  for (std::size_t size = 1; size < text.size(); ++size) {
    CHECK_THROWS_AS(summaries_in(text.substr(0, size)), unreadable);
  }
}

TEST_CASE("calls are read from relocations and from instructions") {
  const std::string bytes = object_with_calls(GENERATE(as<Elf64_Half>(), EM_X86_64, EM_AARCH64));
  const elf_object object(bytes);
  const std::vector<elf_symbol> symbols = object.symbols();
  lines calls;
  for (const machine_reference& each : references_in(object, symbols)) {
    CHECK(each.is_call);
    calls.push_back(std::string(symbols[each.from].name).append(" ").append(symbols[each.to].name));
  }
  CHECK(calls == lines{"helper callee", "caller helper"});
}

TEST_CASE("a damaged object is read or refused, and never read past its end") {
  const std::string plain = object_with_calls(GENERATE(as<Elf64_Half>(), EM_X86_64, EM_AARCH64));
  const std::string whole = elf_object(plain).with_excluded_section(
      ".hstdev.audit", text_of(std::vector{sample_summary()}));
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a failure must repeat
  int refused = 0;
  constexpr int trials = 5000;
  for (int i = 0; i < trials; ++i) {
    std::string bytes = whole;
    for (int k = 0; k < 3; ++k) bytes[random() % bytes.size()] = static_cast<char>(random());
    try {
      const elf_object object(bytes);
      references_in(object, object.symbols());
      summaries_of(object);
    } catch (const unreadable&) {
      ++refused;
    }
  }
  CHECK(refused > 0);
  CHECK(refused < trials);
}

TEST_CASE("any bytes become a string of JSON") {
  CHECK(json::string("\"\\\n\x1b").text() == R"("\"\\\u000A\u001B")");
  CHECK(json::string("\xc3\xa9\xf0\x9f\x98\x80").text() == "\"\xc3\xa9\xf0\x9f\x98\x80\"");
  CHECK(json::string("\xff\xc0\x80|\xed\xa0\x80|\xe2\x82").text() ==
        R"("\uFFFD\uFFFD\uFFFD|\uFFFD\uFFFD\uFFFD|\uFFFD\uFFFD")");
}

}  // namespace hstdev::audit::tests
