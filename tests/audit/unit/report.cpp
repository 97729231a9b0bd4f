#include "output/text.hpp"

#include "samples.hpp"

namespace hstdev::audit::tests {

std::string function_at(const std::string& file, int line, const std::string& name,
                        const std::string& callee) {
  return "# " + std::to_string(line) + " \"" + file + "\"\n___device__(static) void " + name +
         "(void){ { " + callee + "(); } }\n";
}

std::string report_on(const std::string& definitions, const std::string& body,
                      const lines& allowed = {}) {
  program whole;
  for (const char* architecture : {"compute_80", "compute_90"}) {
    settle(
        whole.devices.emplace_back(device_pass_code{device_with(definitions, body), architecture})
            .code);
  }
  return text_of(findings_in(whole, allowed));
}

TEST_CASE("a fault in a library is reported once for each of the user's lines") {
  const std::string library = function_at("/toolkit/a.h", 1, "inner", "_Z4hostv") +
                              function_at("/toolkit/a.h", 2, "middle", "inner") +
                              function_at("/toolkit/a.h", 3, "outer", "middle");
  const std::string error =
      "/toolkit/a.h:1: error: device code calls host function 'host()' [host-call]\n";
  CHECK(report_on(library, "# 5\nouter(); outer();\n# 6\ninner();") ==
        error +
            "/toolkit/a.h:2: note: called from 'middle', and 1 more in libraries\n"
            "main.cu:5: note: called from kernel 'k'\n" +
            error +
            "main.cu:6: note: called from kernel 'k'\n"
            "hstdev-audit: note: nvcc drops a host function from device code. Mark it __host__ "
            "__device__, or keep it out of kernels\n");
}

TEST_CASE("a long chain loses its middle") {
  std::string chain = function_at("main.cu", 100, "f0", "_Z4hostv");
  for (int i = 1; i < 50; ++i) {
    chain += function_at("main.cu", 100 + i, "f" + std::to_string(i), "f" + std::to_string(i - 1));
  }
  const std::string text = report_on(chain, "f49();");
  CHECK(count_of("\n", text) == 11);
  CHECK_THAT(text, ContainsSubstring("and 42 more calls") && ContainsSubstring("from kernel 'k'"));
}

TEST_CASE("a shortened chain keeps its kernel and its launch") {
  finding found{{"a.cu", 1}, "wrong", {}, "host-call", ""};
  for (int i = 0; i < 30; ++i) found.notes.push_back({{"a.cu", i}, "call", i == 12 || i == 13});
  const std::string text = text_of(std::vector{found});
  CHECK_THAT(text, ContainsSubstring("and 8 more calls\na.cu:12: note: call\na.cu:13: note: call\n"
                                     "hstdev-audit: note: and 12 more calls\na.cu:26:"));
}

TEST_CASE("an allowed callee is pruned with all that it calls") {
  const std::string helper = function_at("main.cu", 1, "_ZN3log5writeIiEEvT_", "_Z4hostv");
  const auto passes_with = [&](const std::string& pattern) {
    return report_on(helper, "_ZN3log5writeIiEEvT_();", {"other", pattern}).empty();
  };
  for (const char* pattern : {"host", "host()", "log::*", "log::write", "log::write<int>(int)"}) {
    CHECK(passes_with(pattern));
  }
  for (const char* pattern : {"hos", "write", "log::write<char>*"}) CHECK(!passes_with(pattern));
}

TEST_CASE("a function that no kernel reaches is no fault") {
  CHECK(report_on(function_at("main.cu", 1, "unused", "_Z4hostv"), "").empty());
}

}  // namespace hstdev::audit::tests
