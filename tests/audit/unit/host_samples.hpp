// Small files in the forms that GCC and clang write of the host's code.

#ifndef HSTDEV_TESTS_AUDIT_HOST_SAMPLES_HPP
#define HSTDEV_TESTS_AUDIT_HOST_SAMPLES_HPP

#include "model/references.hpp"
#include "samples.hpp"

namespace hstdev::audit::tests {

// An entry of GCC's symbol table. The lists are as in `f/1 g/2`.
inline std::string gcc_symbol(const std::string& name, const std::string& kind,
                              const std::string& visibility = "", const std::string& calls = "",
                              const std::string& references = "") {
  const bool has_body = kind == "function definition analyzed";
  return name + " (as people read it)\n  Type: " + kind + "\n  Visibility: " + visibility +
         "\n  References: " + references + "\n  Referring: \n" +
         (kind.starts_with("function")
              ? std::string("  Function flags:") + (has_body ? " body" : "") + "\n  Calls: " + calls
              : "  Varpool flags:") +
         '\n';
}

inline const std::string gcc_definition = "function definition analyzed";

inline std::string gcc_block(int number, const std::string& statements, const lines& before = {},
                             const lines& after = {}) {
  std::string text = ";;   basic block " + std::to_string(number) + ", loop depth 0\n;;    pred:";
  for (const std::string& each : before) text += "       " + each + "\n;;";
  text += "\n" + statements + "\n;;    succ:";
  for (const std::string& each : after) text += "       " + each + "\n;;";
  return text + "\n\n";
}

inline std::string gcc_body(const std::string& blocks, const std::string& locals = "") {
  return "intD.9 a<int (*)(int)>::fD.1 (intD.9 xD.2, struct tileD.3 * const pD.4)\n{\n" + locals +
         "\n" + blocks + "}\n\n\n";
}

inline std::string gcc_file(const std::string& symbols, const std::string& bodies) {
  return "\nReclaiming functions:\nSymbol table:\n\n" + symbols + bodies;
}

// `!dbg !N` is line N of main.cu, for N from 2 to `last_line`.
inline std::string llvm_file(const std::string& globals, int last_line = 9) {
  std::string text =
      "; ModuleID = 'main.cpp'\n\n" + globals +
      "\n!llvm.dbg.cu = !{!0}\n\n!0 = distinct !DISubprogram(name: \"f\", file: !1)\n"
      "!1 = !DIFile(filename: \"main.cu\", directory: \".\")\n";
  for (int line = 2; line <= last_line; ++line) {
    text += '!' + std::to_string(line) + " = !DILocation(line: " + std::to_string(line) +
            ", scope: !0)\n";
  }
  return text;
}

// The strongest use of the symbol `v` in the function `f`, or `call` if there is none.
inline use use_of_v(side_code code) {
  find_references(code);
  use strongest = use::call;
  for (const reference& to : code["f"].references) {
    if (to.target->name == "v") strongest = std::max(strongest, to.how);
  }
  return strongest;
}

}  // namespace hstdev::audit::tests

#endif  // HSTDEV_TESTS_AUDIT_HOST_SAMPLES_HPP
