#include "samples.hpp"

namespace hstdev::audit::tests {

TEST_CASE("the device reader finds a function's name in each form of declarator") {
  call_graph code = device_with(R"(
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
  call_graph code = device_with("___device__(extern __no_sc__) int _Z5otherv(void);",
                                "# 7 \"a \\303\\251.hpp\" 3\n_Z4hostv();\n# 9\nx = _Z5otherv;");
  CHECK(code["_Z4hostv"].is == role::host_function);
  CHECK(code["_Z5otherv"].is == role::undefined);
  const auto& made = code["k"].references;
  REQUIRE(made.size() == 2);
  CHECK((made[0].how == use::call && made[0].where.line == 7));
  CHECK((made[1].how == use::address && made[1].where.line == 9));
  CHECK(made[1].where.file->name == "a \303\251.hpp");
}

TEST_CASE("members, locals, types and strings are no references") {
  call_graph code = device_with("typedef int _Z4type; enum e { _ZN1e1aE };", R"c(
    int rand; _Z4type (*exit)(int); struct stat s;
    s.time = (&s)->clock + exit(rand) + ((_Z4type)x) + _ZN1e1aE + sizeof(_Z1fv());
    __asm volatile("_Z1gv() }" : "=r" (x) :); x = '}';)c");
  CHECK(targets_of(code["k"]).empty());
}

TEST_CASE("code that a constant rules out has no references") {
  const auto called_in = [](const std::string& body) {
    return targets_of(device_with("", body)["k"]);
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
  CHECK(called_in("if ((0) == (x)) { a(); } if (!(0) == (x)) { } else { b(); }") ==
        lines{"a", "b"});
}

TEST_CASE("a C function is the host's unless the source declares it for the device") {
  call_graph code = device_with("", "rand(); sqrtf(); memset(); unreachable(); strlen();");
  find_host_c_functions(code, R"c(
    extern "C" { int rand(void); float sqrtf(float); extern "C++" { int strlen(float); } }
    extern "C" __attribute__((host)) __attribute__((device)) float sqrtf(float);
    extern "C" { void* memset(); __attribute__((device)) void* memset(); }
    struct engine { __attribute__((device)) int rand(); };
    __attribute__((device)) int rand(engine&, int = 1'000, const char* = R"x(" })x");
    namespace own { __attribute__((device)) void unreachable(); extern "C" int strlen(char*); })c");
  CHECK(code["rand"].is == role::host_function);
  CHECK(code["strlen"].is == role::host_function);
  for (const char* name : {"sqrtf", "memset", "unreachable"})
    CHECK(code[name].is == role::undefined);
  CHECK_THROWS_AS(find_host_c_functions(code, "extern \"C\" int rand();"), unreadable);
}

TEST_CASE("device code in an unknown form is refused") {
  CHECK_THROWS_WITH(device_with("extern int _Z4hostv(void);", ""),
                    ContainsSubstring("unknown way"));
  CHECK_THROWS_WITH(device_with("___device__(static) int f(void);", ""),
                    ContainsSubstring("lacks the body of f"));
  CHECK_THROWS_WITH(device_with("", std::string(100'000, '(')), ContainsSubstring("too deeply"));
  CHECK_THROWS_WITH(read_device_code(device_file("", ""), "", files()),
                    ContainsSubstring("not those that nvcc registers"));
  CHECK_THROWS_AS(read_device_code("", "", files()), unreadable);
}

}  // namespace hstdev::audit::tests
