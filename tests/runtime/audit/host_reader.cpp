#include "audit/host_source.hpp"
#include "samples.hpp"

namespace hstdev::audit::tests {

TEST_CASE("the host reader knows each spelling of a call, and its line") {
  for (const char* call : {"call\tf", "callq\tf@PLT", "call\t*f@GOTPCREL(%rip)", "bl\tf",
                           "callq\t.Lf$local  # comment g", "call\talias"}) {
    CAPTURE(call);
    call_graph code =
        read_host_code(host_file("\t.set\talias,f\n" +
                                 host_function("caller", "\t.loc 1 12 3\n\t" + std::string(call))),
                       files());
    REQUIRE(targets_of(code["caller"]) == lines{"f"});
    CHECK(code["caller"].references[0].how == use::call);
    CHECK(code["caller"].references[0].where.line == 12);
  }
}

TEST_CASE("the host reader tells what an address is taken for") {
  const auto use_in = [](const std::string& body) {
    return read_host_code(host_file(host_function("f", body)), files())["f"].references.at(0).how;
  };
  CHECK(use_in("movl v(%rip), %eax") == use::access);
  CHECK(use_in("leaq v(%rip), %rax\nmovl (%rdx,%rax), %eax") == use::access);
  CHECK(use_in("movq v@GOTPCREL(%rip), %rax\naddq %rax, %rdx\nmovl $1, 4(%rdx)") == use::access);
  CHECK(use_in("leaq v(%rip), %rax\nmovq %rax, %rdi\ncall g") == use::hand_on);
  CHECK(use_in("leaq v(%rip), %rax\nmovq %rax, -8(%rbp)") == use::hand_on);
  CHECK(use_in("leaq v(%rip), %rax\npopq %rbp") == use::address);
  CHECK(use_in("leaq v(%rip), %rax\nmovq -8(%rbp), %rax\nmovl (%rax), %eax") == use::address);
  CHECK(use_in("leaq v(%rip), %rax\ncall g\nmovl (%rax), %eax") == use::address);

  CHECK(use_in("adrp x0, v\nldr w0, [x0, :lo12:v]") == use::access);
  CHECK(use_in("adrp x0, v\nadd x0, x0, :lo12:v\nldr w0, [x0, x1, lsl 2]") == use::access);
  CHECK(use_in("adrp x0, :got:v\nldr x0, [x0, :got_lo12:v]\nbl g") == use::hand_on);
  CHECK(use_in("adrp x0, v\nadd x0, x0, :lo12:v") == use::address);
}

TEST_CASE("the host reader finds stand-ins, kernels and shadows") {
  const std::string data =
      "\t.section\t.rodata\n.LC0:\n\t.string\t\"_Z1kv\"\nconstant:\n\t.long\t1\n"
      "\t.local\tshadow\n\t.comm\tshadow,4,4\n";
  const std::string wrapper = "call _Z24__wrapper__device_stub_kv";
  call_graph code = read_host_code(
      host_file(data + host_function("device", "call hstdev_audit_stand_in@PLT") +
                    host_function("seen", wrapper) + host_function("unseen", wrapper),
                "leaq .LC0(%rip), %rdx\nleaq seen(%rip), %rsi\ncall __cudaRegisterFunction@PLT\n"
                "leaq shadow(%rip), %rsi\ncall __cudaRegisterVar@PLT\n"
                "leaq constant(%rip), %rsi\ncall __cudaRegisterVar@PLT"),
      files());
  CHECK(code["device"].is == role::stand_in);
  CHECK((code["seen"].is == role::kernel_stub && code["seen"].launches == "_Z1kv"));
  CHECK(code["unseen"].is == role::missing_kernel);
  CHECK(code["shadow"].is == role::device_variable);
  CHECK(code["constant"].is == role::data);
}

TEST_CASE("a weak function that nothing refers to was instantiated on request") {
  call_graph code = read_host_code(
      host_file(".weak used\n.weak requested\n.weak _ZN1aD0Ev\n" + host_function("used", "") +
                host_function("requested", "call used") + host_function("_ZN1aD0Ev", "")),
      files());
  CHECK(code["requested"].reach == linkage::instantiated);
  CHECK(code["used"].reach == linkage::local);
  CHECK(code["_ZN1aD0Ev"].reach == linkage::local);
}

TEST_CASE("host code in an unknown form is refused") {
  const std::string stub = "\n#include \"a.fatbin.c\"\n";
  const std::string stand_in =
      "int f() {int volatile ___ = 1;::exit(___);}\n#include \"a.stub.c\"\n";
  CHECK_THAT(marked_host_source(stand_in, "a.stub.c", stub),
             ContainsSubstring("::hstdev_audit_stand_in(___);"));
  CHECK_THROWS_AS(
      marked_host_source(stand_in + "{int volatile ___ = 1;::abort();}", "a.stub.c", stub),
      unreadable);
  CHECK_THROWS_AS(marked_host_source("#include \"a.stub.c\"", "a.stub.c", stub), unreadable);
  CHECK_THROWS_AS(marked_host_source(stand_in, "b.stub.c", stub), unreadable);
  CHECK_THROWS_AS(marked_host_source(stand_in, "a.stub.c", ""), unreadable);

  // As for a CPU that spells a call in another way.
  std::string foreign = host_file("");
  replace_all(foreign, "call", "jal");
  CHECK_THROWS_AS(read_host_code(foreign, files()), unreadable);
}

TEST_CASE("the second compile writes none of the user's files") {
  CHECK(assembly_command(
            {"gcc", "-c", "-O3", "-flto", "-MD", "-MF", "a.d", "-fopenmp", "a.cpp", "-o", "a.o"},
            "a.cpp", "marked.cpp", "a.s") ==
        lines{"gcc", "-fopenmp", "marked.cpp", "-S", "-O0", "-g1", "-fPIC", "-w", "-o", "a.s"});
}

}  // namespace hstdev::audit::tests
