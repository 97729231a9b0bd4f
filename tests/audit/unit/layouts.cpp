// Sizes and offsets, from each of the three kinds of file that tell them.

#include "model/layout.hpp"
#include "read/host/debug_types.hpp"
#include "read/host/llvm_types.hpp"
#include "samples.hpp"

namespace hstdev::audit::tests {
namespace {

using numbers = std::vector<std::int64_t>;

// The offsets of the members of `struct s`, in bits, and then its size in bytes.
numbers layout_on_device(const std::string& definition) {
  side_code code = device_with(definition + "\nstatic __device__ struct s v;", "");
  device_layouts layouts;
  const layout& found = layouts.of(code["v"].of);
  numbers all = found.bit_offsets;
  all.push_back(found.size.value_or(-1));
  return all;
}

const std::string debug_information = R"(
 <0><b>: Abbrev Number: 1 (DW_TAG_compile_unit)
 <1><10>: Abbrev Number: 2 (DW_TAG_base_type)
    <11>   DW_AT_byte_size   : 4
    <12>   DW_AT_name        : int
 <1><20>: Abbrev Number: 3 (DW_TAG_array_type)
    <21>   DW_AT_type        : <0x10>
 <2><22>: Abbrev Number: 4 (DW_TAG_subrange_type)
    <23>   DW_AT_upper_bound : 1
 <2><24>: Abbrev Number: 4 (DW_TAG_subrange_type)
    <25>   DW_AT_count       : 3
 <2><26>: Abbrev Number: 0
 <1><30>: Abbrev Number: 5 (DW_TAG_structure_type)
    <31>   DW_AT_name        : (indirect string, offset: 0x9): job
    <32>   DW_AT_byte_size   : 0x20
 <2><33>: Abbrev Number: 6 (DW_TAG_member)
    <34>   DW_AT_name        : grid
    <35>   DW_AT_type        : <0x20>
    <36>   DW_AT_data_member_location: 0
 <2><37>: Abbrev Number: 7 (DW_TAG_member)
    <38>   DW_AT_name        : shared
    <39>   DW_AT_type        : <0x10>
    <3a>   DW_AT_declaration : 1
 <2><3b>: Abbrev Number: 8 (DW_TAG_member)
    <3c>   DW_AT_name        : flags
    <3d>   DW_AT_type        : <0x10>
    <3e>   DW_AT_byte_size   : 4
    <3f>   DW_AT_bit_size    : 3
    <40>   DW_AT_bit_offset  : 27
    <41>   DW_AT_data_member_location: 24
 <1><50>: Abbrev Number: 9 (DW_TAG_reference_type)
    <51>   DW_AT_type        : <0x30>
 <1><60>: Abbrev Number: 10 (DW_TAG_subprogram)
    <61>   DW_AT_name        : __device_stub__Z1k3job
 <2><62>: Abbrev Number: 11 (DW_TAG_formal_parameter)
    <63>   DW_AT_type        : <0x50>
)";

TEST_CASE("a struct of the device follows the rules of C") {
  CHECK(layout_on_device("struct s { char a; long b; short c[3]; };") == numbers{0, 64, 128, 24});
  CHECK(layout_on_device("struct s { char a; int b; } __attribute__((__packed__));") ==
        numbers{0, 8, 5});
  CHECK(layout_on_device("#pragma pack(2)\nstruct s { char a; int b; };\n#pragma pack()") ==
        numbers{0, 16, 6});
  CHECK(layout_on_device("struct s { char a; int b __attribute__((__aligned__(16))); };") ==
        numbers{0, 128, 32});
  CHECK(layout_on_device("struct s { unsigned a: 3; unsigned b: 30; char c; };") ==
        numbers{0, 32, 64, 12});
  CHECK(layout_on_device("struct s { char a; struct float4 b; struct dim3 c; };") ==
        numbers{0, 128, 256, 48});
}

TEST_CASE("a long double has 8 bytes on the device, and starts where the host's would") {
  CHECK(layout_on_device("struct s { char a; long double b; int c; };") ==
        numbers{0, 128, 192, 32});
}

TEST_CASE("no offset is claimed past a member of unknown size") {
  CHECK(layout_on_device("struct s { int a; struct cudaExtent b; int c; };") == numbers{0, -1});
}

TEST_CASE("the types of LLVM have their offsets") {
  llvm_types types("%\"struct.a<b>\" = type { i8, ptr, [3 x i16] }\n%tight = type <{ i8, i32 }>\n");
  CHECK(types.of("%\"struct.a<b>\" %value").offsets == numbers{0, 8, 16});
  CHECK(types.of("[2 x %\"struct.a<b>\"]").size == 48);
  CHECK(types.of("%tight").offsets == numbers{0, 1});
  CHECK(types.of("{ i1, i32 (i8*, ...)*, <4 x float> }").offsets == numbers{0, 8, 16});
}

TEST_CASE("debug information gives the members of a stub's parameter") {
  const host_types types = read_debug_types(debug_information);
  const type& job = *types.stub_parameters.at("__device_stub__Z1k3job").at(0)->target;
  CHECK((job.name == "job" && job.size == 32));
  REQUIRE(job.members.size() == 2);
  CHECK((job.members[0].of->size == 24 && job.members[0].of->target->count == 3));
  CHECK((job.members[1].bit_offset == (24 * 8) + 2 && job.members[1].width == 3));
}

TEST_CASE("debug information that is cut short is read as far as it goes, or refused") {
  std::size_t refusals = 0;
  for (std::size_t size = 0; size < debug_information.size(); ++size) {
    try {
      const host_types types = read_debug_types(debug_information.substr(0, size));
      CHECK(types.stub_parameters.size() <= 1);
    } catch (const unreadable&) {
      ++refusals;
    }
  }
  CHECK(refusals > 0);
}

}  // namespace
}  // namespace hstdev::audit::tests
