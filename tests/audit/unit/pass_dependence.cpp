// Which classes may differ between the passes. Naming one too many costs a compile.

#include "read/source/pass_dependence.hpp"

#include "read/source/questions.hpp"
#include "samples.hpp"

namespace hstdev::audit::tests {
namespace {

// `@` in `source` is `host` in the one pass and `device` in the other. The class is on its last
// line.
bool is_suspect(const std::string& source, const std::string& host, const std::string& device) {
  const std::string marker = "# 1 \"main.cu\"\n";
  const std::string first = marker + replaced(source, "@", host);
  const std::string second = marker + replaced(source, "@", device);
  const statements on_host = statements_in(first, files());
  const statements on_device = statements_in(second, files());
  const auto line = static_cast<int>(count_of("\n", source) + 1);
  return pass_dependence(on_host, on_device).of_class({files().find("main.cu"), line});
}

TEST_CASE("a class is suspect if a member differs, or what that mentions") {
  CHECK(is_suspect("struct s { @ int b; };", "long a;", ""));
  CHECK(is_suspect("struct s { public: @ };", "int a; int b;", "int b; int a;"));
  CHECK(is_suspect("typedef struct { union { @ a; }; } s;", "int", "long"));
  CHECK(is_suspect("struct alignas(@) s { int a; };", "4", "16"));
  CHECK(is_suspect("#pragma pack(@)\nstruct s { int a; };", "1", "4"));
  CHECK(is_suspect("typedef @ real;\nusing alias = real;\nstruct s { alias a; };", "int", "long"));
  CHECK(is_suspect("enum { one, n = @ };\nstruct s { int a[n]; };", "2", "3"));
  CHECK(is_suspect("enum e : @ { one };\nstruct s { e a; };", "char", "int"));
  CHECK(is_suspect("const int n = @;\nstruct s { int a[n + 1]; };", "2", "3"));
  CHECK(is_suspect("constexpr int f() { if (true) { return @; } }\nstruct s { int a[f()]; };", "2",
                   "3"));
  CHECK(is_suspect("struct t { @ a; };\nstruct s { char a[sizeof(t)]; };", "int", "long"));
  CHECK(is_suspect(
      "struct t { static constexpr int n = @; };\ntemplate <class T> struct s { int a[T::n]; };",
      "2", "3"));
}

TEST_CASE("a class is not suspect for its functions, its initial values or a stranger's name") {
  CHECK_FALSE(is_suspect("struct s { int a; int f() { return @; } };", "1", "2"));
  CHECK_FALSE(
      is_suspect("struct s { int a; @ void f(const int x = 1); };", "", "__attribute__((device))"));
  CHECK_FALSE(is_suspect("struct s { int a = @; };", "1", "2"));
  CHECK_FALSE(is_suspect("@\nstruct s { int a; };", "typedef void (*handler)(int);", ""));
  CHECK_FALSE(is_suspect(
      "void f() { constexpr int n = @; }\nconst int n = 1;\nstruct s { int a[n]; };", "2", "3"));
}

TEST_CASE("an operator new is inherited") {
  const std::string source =
      "# 1 \"main.cu\"\nstruct managed { void* operator new(unsigned long); };\n"
      "template <class T> class middle : public managed {};\n"
      "struct last final : middle<int> {};\nstruct holder { managed part; };\n";
  const statements all = statements_in(source, files());
  CHECK(has_operator_new("last", all));
  CHECK_FALSE(has_operator_new("holder", all));
}

}  // namespace
}  // namespace hstdev::audit::tests
