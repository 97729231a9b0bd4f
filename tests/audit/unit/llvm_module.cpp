#include "read/host/llvm_module.hpp"

#include "host_samples.hpp"
#include "read/host/cuda_roles.hpp"

namespace hstdev::audit::tests {

// The function `f` with these lines, beside a function `g`, its alias and a variable `v`.
side_code llvm_function_with(const std::string& body) {
  return read_llvm_module(
      llvm_file("@v = internal global i32 0\n@alias = alias void (), ptr @g\n"
                "declare void @g()\ndeclare void @llvm.memcpy.p0(ptr, ptr, i64)\n"
                "define void @f(i32 noundef %x, ptr dereferenceable(4) %p) {\nentry:\n" +
                body + "\n}\n"),
      files());
}

TEST_CASE("LLVM IR gives each spelling of a call, with its line") {
  for (const char* call : {"call void @g(), !dbg !7\n  ret void",
                           "%r = tail call noundef dereferenceable(4) ptr (i32, ...) @alias(i32 "
                           "%x) #1, !dbg !7\n  ret void",
                           "call void bitcast (void ()* @g to void (%\"struct.a, "
                           "b\"*)*)(%\"struct.a, b\"* %p), !dbg !7\n  ret void",
                           "invoke void @\"g\"()\n          to label %next unwind label %next, "
                           "!dbg !7\n\nnext:\n  unreachable"}) {
    CAPTURE(call);
    side_code code = llvm_function_with("  " + std::string(call));
    find_references(code);
    REQUIRE(targets_of(code["f"]) == lines{"g"});
    const reference& made = code["f"].references[0];
    CHECK((made.how == use::call && made.where.line == 7 && made.where.is_in_main_source()));
  }
}

TEST_CASE("LLVM IR tells what an address is taken for") {
  const auto use_in = [](const std::string& body) {
    return use_of_v(llvm_function_with("  " + body + "\n  ret void"));
  };
  CHECK(use_in("%0 = load atomic i32, ptr @v acquire, align 4") == use::access);
  CHECK(use_in("store i32 %x, ptr getelementptr inbounds ([2 x i32], ptr @v, i64 0, i64 1)") ==
        use::access);
  CHECK(use_in("call void @llvm.memcpy.p0(ptr @v, ptr %p, i64 4)") == use::access);
  CHECK(use_in("%q = alloca ptr\n  store ptr @v, ptr %q\n  %0 = load ptr, ptr %q\n"
               "  %1 = getelementptr i32, ptr %0, i64 1\n  store i32 1, ptr %1") == use::access);
  CHECK(use_in("call void @g(ptr noundef @v)") == use::pass_on);
  CHECK(use_in("store ptr @v, ptr %p") == use::pass_on);
  CHECK(use_in("%0 = icmp eq ptr @v, %p") == use::address);
}

TEST_CASE("LLVM IR gives branches") {
  const auto calls_g = [](const std::string& branch) {
    side_code code = llvm_function_with(
        "  " + branch + "\n\nyes:\n  call void @g()\n  ret void\n\nno:\n  ret void");
    find_references(code);
    return !code["f"].references.empty();
  };
  CHECK(calls_g("%c = icmp ne i32 %x, 0\n  br i1 %c, label %yes, label %no"));
  CHECK(!calls_g("%c = icmp sgt i32 1, 2\n  br i1 %c, label %yes, label %no"));
  CHECK(calls_g("switch i32 2, label %no [\n    i32 2, label %yes\n  ], !dbg !3"));
  CHECK(!calls_g("switch i32 1, label %no [\n    i32 2, label %yes\n  ]"));
  const std::string phi =
      ", label %right, label %end\n\nright:\n  br label %end\n\nend:\n"
      "  %c = phi i1 [ false, %entry ], [ true, %right ]\n  br i1 %c, label %yes, label %no";
  CHECK(calls_g("br i1 true" + phi));
  CHECK(!calls_g("br i1 false" + phi));
}

TEST_CASE("the host's code shows host stubs, kernels and shadows") {
  const auto function = [](const std::string& name, const std::string& body) {
    return "define internal void @" + name + "() {\nentry:\n  " + body + "\n  ret void\n}\n";
  };
  const std::string wrapper = "call void @__wrapper__device_stub_k()";
  const std::string text =
      "@name = private constant [6 x i8] c\"_Z1kv\\00\"\n@shadow = internal global i32 0\n"
      "@fixed = internal constant i32 1\ndeclare void @exit()\ndeclare void "
      "@__wrapper__device_stub_k()\n"
      "declare void @__nv_save_fatbinhandle()\ndeclare void @__cudaRegisterFunction()\n"
      "declare void @__cudaRegisterVar()\n" +
      function("device", "%___ = alloca i32\n  call void @exit()") +
      function("quits", "call void @exit()") + function("seen", wrapper) +
      function("unseen", wrapper) +
      function("__nv_cudaEntityRegisterCallback",
               "call void @__nv_save_fatbinhandle()\n"
               "  call void @__cudaRegisterFunction(ptr null, ptr @seen, ptr @name, ptr @name)\n"
               "  call void @__cudaRegisterVar(ptr null, ptr @shadow, ptr @name, ptr @name)\n"
               "  call void @__cudaRegisterVar(ptr null, ptr @fixed, ptr @name, ptr @name)");
  side_code code = read_llvm_module(llvm_file(text), files());
  find_cuda_roles(code);
  CHECK((code["device"].is == role::host_stub && code["quits"].is == role::function));
  CHECK((code["seen"].is == role::kernel_stub && code["seen"].registered_as == "_Z1kv"));
  CHECK(code["unseen"].is == role::missing_kernel);
  CHECK((code["shadow"].is == role::device_variable && code["fixed"].is == role::data));

  side_code foreign =
      read_llvm_module(llvm_file(replaced(text, "EntityRegister", "Other")), files());
  CHECK_THROWS_AS(find_cuda_roles(foreign), unreadable);
}

TEST_CASE("host stubs in an unknown form are refused") {
  const std::string known = "int f() {int volatile ___ = 1;::exit(___);}\n";
  CHECK_NOTHROW(require_known_host_stubs(known));
  CHECK_THROWS_AS(require_known_host_stubs(known + "{int volatile ___ = 1;::abort();}"),
                  unreadable);
  CHECK_THROWS_AS(require_known_host_stubs(""), unreadable);
}

}  // namespace hstdev::audit::tests
