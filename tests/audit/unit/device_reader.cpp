#include <set>

#include "samples.hpp"
#include "util/stack.hpp"

namespace hstdev::audit::tests {

TEST_CASE("the device reader finds a function's name in each form of declarator") {
  side_code code = device_with(R"(
    ___device__(static __no_sc__) __attribute__((visibility("default"))) int one(void){ { return 1; } }
    ___device__( __no_sc__) int (*array(int (*a)[2]))[2]{ { return a; } }
     __attribute__((nv_weak_odr)) ___device__( __no_sc__) struct s *pointer(void){ { } }
     __attribute__((nv_linkonce_odr)) ___device__( __no_sc__) void (*function(void))(int){ { } })",
                               "");
  for (const char* name : {"one", "array", "pointer", "function"})
    CHECK(code[name].is == role::function);
  CHECK(code["one"].reach == linkage::local);
  CHECK(code["array"].reach == linkage::exported);
  CHECK(code["pointer"].reach == linkage::instantiated);
  CHECK(code["function"].reach == linkage::local);
  CHECK(code["k"].is == role::kernel);
}

TEST_CASE("a C++ function that device code does not declare is a host function") {
  side_code code = device_with("___device__(extern __no_sc__) int _Z5otherv(void);",
                               "# 7 \"a \\303\\251.hpp\" 3\n_Z4hostv();\n# 9\nx = _Z5otherv;");
  settle(code);
  CHECK(code["_Z4hostv"].is == role::host_function);
  CHECK(code["_Z5otherv"].is == role::elsewhere);
  const auto& made = code["k"].references;
  REQUIRE(made.size() == 2);
  CHECK((made[0].how == use::call && made[0].where.line == 7));
  CHECK((made[1].how != use::call && made[1].where.line == 9));
  CHECK(made[1].where.file->name == "a \303\251.hpp");
}

TEST_CASE("members, locals, types and strings are no references") {
  side_code code = device_with("typedef int _Z4type; enum e { _ZN1e1aE };", R"c(
    int rand; _Z4type (*exit)(int); struct stat s;
    s.time = (&s)->clock + exit(rand) + ((_Z4type)x) + _ZN1e1aE + sizeof(_Z1fv());
    __asm volatile("_Z1gv() }" : "=r" (x) :); x = '}';)c");
  CHECK(targets_of(code["k"]).empty());
}

TEST_CASE("a name may look like a type's or like an annotation") {
  side_code code = device_with(R"(
    typedef int point; __device__ int __table__[2];
    ___device__(static) int __get__(int *__restrict__ point){ { (*point) = (point[1]); return f(point, __table__); } })",
                               "__get__(&x);");
  CHECK(targets_of(code["__get__"]) == lines{"f", "__table__"});
}

TEST_CASE("code that a constant rules out has no references") {
  const auto called_in = [](const std::string& body) {
    lines names = targets_of(device_with("", body)["k"]);
    std::ranges::sort(names);
    return names;
  };
  CHECK(called_in("if (0) { a(); } else { b(); } c();") == lines{"b", "c"});
  CHECK(called_in("if (!(((__nv_bool)0))) { return a(); } b();") == lines{"a"});
  CHECK(called_in("if ((x) && (0)) { a(); } if ((x) || (0)) { b(); }") == lines{"b"});
  CHECK(called_in("x = ((0) ? (a()) : (b())); x = ((1) || (c()));") == lines{"b"});
  CHECK(called_in("while (0) { a(); } for (; 0; b()) { c(); } do { d(); } while (0);") ==
        lines{"d"});
  CHECK(
      called_in(
          "switch (4UL) { case 1UL: a(); case 4UL: b(); goto __T1; default: c(); } __T1:; d();") ==
      lines{"b", "d"});
  CHECK(called_in("switch (x) { case 1: return a(); default: b(); }") == lines{"a", "b"});
  CHECK(called_in("goto end; again: a(); return; end: goto again;") == lines{"a"});
  CHECK(called_in("goto in; while (x) { a(); in: b(); } c();") == lines{"a", "b", "c"});
  CHECK(called_in("switch (x) { while (x) { a(); case 1: b(); } }") == lines{"a", "b"});
  CHECK(called_in("int y; y = 0; if (y) { a(); } b();") == lines{"b"});
  CHECK(called_in("int y; y = 0; a(&y); if (y) { b(); }") == lines{"a", "b"});
  CHECK(called_in("int y; y = 0; while (x) { if (y) { a(); } y++; }") == lines{"a"});
  CHECK(called_in("if ((0) == (x)) { a(); } if (!(0) == (x)) { } else { b(); }") ==
        lines{"a", "b"});
}

TEST_CASE("a constant goes through calls") {
  side_code code =
      device_with(R"(
    ___device__(static) int zero(void){ { return 0; } }
    ___device__(static) int is_small(int n){ { if (n < 5) { return 1; } return zero(); } }
    ___device__(static) int endless(int n){ { return endless(n); } })",
                  "if (is_small(7)) { a(); } if (is_small(x)) { b(); } if (endless(0)) { c(); }");
  const lines called = targets_of(code["k"]);
  CHECK(std::set(called.begin(), called.end()) ==
        std::set<std::string>{"is_small", "b", "c", "endless"});
}

TEST_CASE("an undeclared C name is the host's unless the toolkit or the compiler has it") {
  side_code code = device_with("",
                               "rand(); fdividef(1, 2); clz(1); ctz(1); ffs(1); __mma(1, 2); x = "
                               "mode + total; x = (long)puts;");
  std::string asked;
  resolve_undeclared(
      code, R"c(
    enum __attribute__((device_builtin)) modes { first, mode }; int total; extern int (puts)(char*);
    __attribute__((device_builtin)) float fdividef(float, float); int rand(void); int ffs(int);
    int f(int x) { return __builtin_clz(x) + __builtin_ctz(x); })c",
      [&](const std::string& probe) {
        asked += probe;
        return compiler_answer{
            "ffs(1): error: identifier is undefined\nrand(1): error: identifier is undefined\n"
            "a(1): error: from a __global__ function(\"control\")\n",
            ".entry has___builtin_clz( mov %r, __clz; st.u64\n}\n"
            ".entry has___builtin_ctz( mov %r, 0; st.u64\n}\n"};
      });
  CHECK_THAT(asked, ContainsSubstring("__mma(0, 0)") && !ContainsSubstring("fdividef"));
  for (const char* name : {"rand", "ctz", "ffs", "puts"})
    CHECK(code[name].is == role::host_function);
  for (const char* name : {"fdividef", "clz", "__mma", "mode"})
    CHECK(code[name].is == role::builtin);
  CHECK(code["total"].is == role::host_variable);
}

TEST_CASE("a compiler that does not answer makes no built-in pass") {
  for (const char* name : {"__builtin_expect", "__mma"}) {
    CHECK_THROWS_WITH(
        builtins_among({{name, 1}}, [](const std::string&) { return compiler_answer{}; }),
        ContainsSubstring("does not say"));
  }
}

TEST_CASE("a sum may have very many terms") {
  const auto sum_of = [](std::size_t terms) {
    std::string body = "x = " + std::string(terms, '(') + "a()";
    for (std::size_t i = 0; i < terms; ++i) body += " + x)";
    lines called;
    on_large_stack([&] { called = targets_of(device_with("", body + ';')["k"]); });
    return called;
  };
  CHECK(sum_of(50'000) == lines{"a"});

  // ASan cannot unwind so large a stack, so this starts near the limit.
  std::size_t depth = 99'999;
  const nesting_level last(depth);
  CHECK_THROWS_WITH(nesting_level(depth), ContainsSubstring("too deeply"));
}

TEST_CASE("device code in an unknown form is refused") {
  CHECK_THROWS_WITH(device_with("extern int _Z4hostv(void);", ""),
                    ContainsSubstring("unknown way"));
  CHECK_THROWS_WITH(device_with("___device__(static) int f(void);", "f();"),
                    ContainsSubstring("lacks the body of f"));
  CHECK_NOTHROW(device_with("___device__(static) int unused(void);", ""));
  CHECK_THROWS_WITH(device_with("", "goto nowhere;"),
                    ContainsSubstring("in 'k', it lacks the label"));
  CHECK_THROWS_WITH(read_device_code(device_file("", ""), "", files()),
                    ContainsSubstring("not those that nvcc registers"));
  CHECK_THROWS_AS(read_device_code("", "", files()), unreadable);
}

}  // namespace hstdev::audit::tests
