#include "model/names.hpp"

#include "model/instances.hpp"
#include "samples.hpp"

namespace hstdev::audit::tests {

TEST_CASE("a name loses its return type and its ABI namespaces") {
  CHECK(short_name("rand") == "rand");
  CHECK(short_name("_ZNK4tile4areaEv") == "tile::area() const");
  CHECK(short_name("_Z3useI4tileEjRKT_") == "use<tile>(tile const&)");
  CHECK(short_name("_ZN4cuda3std3__44sizeEv") == "cuda::std::size()");
  CHECK(short_name("_ZN12_GLOBAL__N_11fEv") == "(anonymous namespace)::f()");
  CHECK(short_name("_ZZ4mainENKUliE_clEi") == "main::{lambda(int)#1}::operator()(int) const");
  CHECK(short_name("_ZZNK1a1fEvENKUlvE_clEv") == "a::f() const::{lambda()#1}::operator()() const");
}

TEST_CASE("an operator's symbol is not taken for a bracket") {
  CHECK(short_name("_ZltI1aEbT_S1_") == "operator< <a>(a, a)");
  CHECK(short_name("_ZN1aptEv") == "a::operator->()");
  CHECK(short_name("_ZNK1acvjEv") == "a::operator unsigned int() const");
  CHECK(bare_name("_ZNK1aIiEclEi") == "a::operator()");
  CHECK(bare_name("_Zgt1aS_") == "operator>");
  CHECK(short_name("_ZssIiEbT_S0_") == "operator<=><int>(int, int)");
  CHECK(bare_name("_ZNK1aIiEssERKS0_") == "a::operator<=>");
  CHECK(bare_name("_ZleIiEbT_S0_") == "operator<=");
  CHECK(bare_name("_ZStssIi" + std::string(2000, 'i') + "Evv") == "std::operator<=>");
}

// Only a newer demangler can read on to the parameters.
TEST_CASE("a constraint is left out, and leaves the template arguments") {
  CHECK(is_one_of(short_name("_Z1fI4tileQ7unknownIEEiT_"), {"f<tile>(...)", "f<tile>(tile)"}));
  CHECK(is_one_of(short_name("_ZN1a1fI5QueueQ7unknownIEEEiT_"),
                  {"a::f<Queue>(...)", "a::f<Queue>(Queue)"}));
}

TEST_CASE("a pattern may leave out an ABI tag") {
  CHECK(short_name("_Z4nameB5cxx11i") == "name(int)");
  CHECK(spellings_of("_Z4nameB5cxx11i") ==
        lines{"name", "name(int)", "name[abi:cxx11]", "name[abi:cxx11](int)"});
}

TEST_CASE("two instances are told apart by the arguments that differ") {
  const argument_difference differs =
      difference_of("_Z1kI1aILi24ELi1ELi24EEEvv", "_Z1kI1aILi14ELi1ELi14EEEvv");
  CHECK(differs.first.name == "k<a<24, 1, 24>>()");
  CHECK((differs.first.arguments == "24, 24" && differs.second.arguments == "14, 14"));
  CHECK(differs.is_in_numbers);
  CHECK(!difference_of("_Z1kIiEvv", "_Z1kIfEvv").is_in_numbers);

  const std::string too_long = "_Z1kI" + std::string(2000, 'i');
  CHECK(difference_of(too_long + "Li3ELi24EEvv", too_long + "Li3ELi14EEvv").first.arguments ==
        "24");
}

TEST_CASE("a long name keeps its outer parts") {
  const auto nested = [](int depth) {
    std::string type = "i";
    for (int i = 0; i < depth; ++i) type.insert(0, "7wrapperI") += "E";
    return "_ZN3lib6kernelI" + type + "EEvv";
  };
  CHECK(short_name(nested(20)) == "lib::kernel<wrapper<wrapper<wrapper<wrapper<...>>>>>()");
  CHECK(short_name(nested(2000)) == "lib::kernel<...>(...)");
  CHECK(bare_name(nested(2000)) == "lib::kernel");
  CHECK(template_argument("_Z1fIjEvv") == "unsigned int");
}

}  // namespace hstdev::audit::tests
