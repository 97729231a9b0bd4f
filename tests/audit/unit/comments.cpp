#include "read/source/comments.hpp"

#include "samples.hpp"

namespace hstdev::audit::tests {

std::vector<int> lines_allowed_in(std::string_view source) {
  std::vector<int> numbers;
  for (const suppression& each : suppressions_in(source, "a.cu", {"guard", "layout"}))
    numbers.push_back(each.line);
  return numbers;
}

TEST_CASE("a comment speaks of its own line or, if that has no code, of the next that has") {
  CHECK(lines_allowed_in("f();  // hstdev-allow(guard): why\ng();") == std::vector{1});
  CHECK(lines_allowed_in("//hstdev-allow(guard): why\r\n// and more\r\n\r\ng();") ==
        std::vector{4});
  CHECK(lines_allowed_in("/* hstdev-allow(guard, layout): why,\n at length */\ng();") ==
        std::vector{3, 3});
  CHECK(lines_allowed_in("int n = 1'000; char c = '\"';  /// hstdev-allow(guard): why") ==
        std::vector{1});
}

TEST_CASE("what only mentions such a comment is none") {
  CHECK(lines_allowed_in("f(\"\\\" // hstdev-allow(x): why\");").empty());
  CHECK(lines_allowed_in("f(R\"a(\n)\" // hstdev-allow(x): why\n)a\");").empty());
  CHECK(lines_allowed_in("// write hstdev-allow(NAME) here\n// hstdev-allow is a comment").empty());
}

TEST_CASE("a comment in a wrong form is an error at its line") {
  for (const std::string wrong :
       {"(x): why", "(*): why", "(): why", "(guard)", "(guard): ", "(guard: why"}) {
    CHECK_THROWS_WITH(lines_allowed_in("\n// hstdev-allow" + wrong),
                      ContainsSubstring("a.cu:2: error: "));
  }
}

TEST_CASE("a line's code has no comment and no indentation") {
  CHECK(code_by_line("\t f( \"//\",\tx );  // note\n/* a\nb */ g();\r") ==
        lines{"f( \"//\", x );", "", "g();"});
}

}  // namespace hstdev::audit::tests
