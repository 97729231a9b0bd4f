#include "read/nvcc_output.hpp"

#include "samples.hpp"

namespace hstdev::audit::tests {

const std::string call_diagnostic =
    "a (1).cu(3): warning #20011-D: calling a __host__ function(\"box< ::tile> ::area(int) "
    "const\") "
    "from a __host__ __device__ function(\"f\") is not allowed\n  return x.area();\n         ^\n"
    "          detected during instantiation of \"int f(T) [with T=int[2], N=3]\" at line 9\n\n";
const std::string hint = "Remark: The warnings can be suppressed with \"-diag-suppress\"\n\n";
const std::string other_diagnostic = "a.cu(4): warning #177-D: unused\n  int x;\n\n";

TEST_CASE("a warning about a call gives its place, its callee and its caller's arguments") {
  const nvcc_output output("text\n" + call_diagnostic + other_diagnostic, false);
  REQUIRE(output.warnings().size() == 1);
  const call_warning& warning = output.warnings()[0];
  CHECK((warning.file == "a (1).cu" && warning.line == 3));
  CHECK(warning.callee == "area");
  CHECK(warning.arguments == "T=int[2], N=3");
  CHECK(nvcc_output(replaced(call_diagnostic, "warning", "error"), false).warnings().empty());
}

TEST_CASE("only a warning that is held back leaves the output") {
  const std::string text =
      call_diagnostic + hint + "ptxas info\n" + other_diagnostic + "no newline";
  CHECK(nvcc_output(text, false).text({true}) == text);
  CHECK(nvcc_output(text, false).text({false}) ==
        "ptxas info\n" + other_diagnostic + hint + "no newline");
  CHECK(nvcc_output(call_diagnostic + hint, false).text({false}).empty());
}

TEST_CASE("remarks that only the audit has asked for do not show") {
  const std::string remarks = replaced(call_diagnostic + other_diagnostic, "warning", "remark");
  CHECK(nvcc_output(remarks, true).text({true}) == call_diagnostic);
  CHECK(nvcc_output(remarks, false).text({true}) == remarks);
}

}  // namespace hstdev::audit::tests
