#include <random>

#include "read/object/carrier.hpp"
#include "read/object/machine_code.hpp"
#include "samples.hpp"
#include "util/json.hpp"

namespace hstdev::audit::tests {

// With that many sections, of which the second has the names and the others are empty.
std::string object_with_sections(std::size_t count) {
  const auto bytes = [](const auto& entry) {
    return std::string(reinterpret_cast<const char*>(&entry), sizeof entry);
  };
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
  std::string object = bytes(header) + std::string(8, '\0');
  for (const Elf64_Shdr& each : sections) object += bytes(each);
  return object;
}

dossier sample_dossier() {
  dossier file;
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

TEST_CASE("dossiers are read as they were written, also from joined texts") {
  const std::string text = text_of(std::vector{sample_dossier()});
  const std::vector<dossier> read = dossiers_in(text + text);
  REQUIRE(read.size() == 2);
  CHECK(read[1].name == sample_dossier().name);
  CHECK(read[1].kernels == 3);
  CHECK(read[1].findings == sample_dossier().findings);
  for (std::size_t size = 1; size < text.size(); ++size) {
    CHECK_THROWS_AS(dossiers_in(text.substr(0, size)), unreadable);
  }
}

TEST_CASE("a damaged object is read or refused, and never read past its end") {
  const std::string plain = object_with_sections(3);
  const std::string whole = elf_object(plain).with_excluded_section(
      ".hstdev.audit", text_of(std::vector{sample_dossier()}));
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a failure must repeat
  int refused = 0;
  constexpr int trials = 5000;
  for (int i = 0; i < trials; ++i) {
    std::string bytes = whole;
    for (int k = 0; k < 3; ++k) bytes[random() % bytes.size()] = static_cast<char>(random());
    try {
      const elf_object object(bytes);
      references_in(object, object.symbols());
      dossiers_of(object);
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
