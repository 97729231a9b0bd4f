#include "driver/plan.hpp"

#include "samples.hpp"

namespace hstdev::audit::tests {

const std::string dry_run = R"(#$ INCLUDES="-I/toolkit/include"
#$ gcc -E -D__CUDACC__ -D"TEXT=\"a b\"" "-isystem" "my libs" "a b.cu" -o "k/a.cpp4.ii"
#$ cudafe++ --orig_src_file_name "a b.cu" --gen_c_file_name "k/a.cpp" --stub_file_name "a.stub.c" "k/a.cpp4.ii"
#$ gcc -E -D__CUDACC__ "a b.cu" -o "k/a.cpp1.ii"
#$ "$CICC_PATH/cicc" --c++20 -arch compute_90 --orig_src_file_name "a b.cu" --stub_file_name "k/a.stub.c" --gen_device_file_name "k/a.gpu" "k/a.cpp1.ii" -o "k/a.ptx"
#$ ptxas "k/a.ptx" -o "k/a.cubin"
#$ fatbinary "--image3=kind=elf,file=k/a.cubin"
#$ gcc -c -D"TEXT=\"a b\"" "k/a.cpp" -o "a b.o"
)";

TEST_CASE("a dry run gives each source's files and the command's products") {
  const plan steps = read_plan(dry_run);
  REQUIRE(steps.units.size() == 1);
  const unit& source = steps.units[0];
  CHECK(source.source == "a b.cu");
  CHECK(source.devices.at(0).code == "k/a.gpu");
  CHECK(source.devices.at(0).preprocessed == "k/a.cpp1.ii");
  CHECK(source.host.value_or(host_pass{}).compile ==
        lines{"gcc", "-c", "-DTEXT=\"a b\"", "k/a.cpp", "-o", "a b.o"});
  CHECK(source.devices.at(0).language == lines{"--c++20"});
  CHECK(count_of("\n", source.front_end) == 4);
  CHECK(steps.products == std::vector<std::filesystem::path>{"a b.o"});
  CHECK(steps.toolkit_folders == std::vector<std::filesystem::path>{"/toolkit/include"});
  CHECK(steps.library_folders == std::vector<std::filesystem::path>{"my libs"});
  CHECK(!steps.is_analysed_first);
  CHECK(read_plan(dry_run + "#$ gcc -c b.cpp -o \"a b.o\"\n").is_analysed_first);
  CHECK(read_plan(dry_run + "#$ g++ \"a b.o\" -o app\n#$ ./\"app\" 1\n").is_analysed_first);
}

TEST_CASE("a dry run in an unknown form is refused") {
  for (const char* known : {"cicc", "cudafe++", "--orig_src_file_name", "--gen_c_file_name"}) {
    CHECK_THROWS_AS(read_plan(replaced(dry_run, known, "new")), unreadable);
  }
}

}  // namespace hstdev::audit::tests
