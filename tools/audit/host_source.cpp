#include "host_source.hpp"

#include "text.hpp"

namespace hstdev::audit {
namespace {

const std::string marker_call = "::" + std::string(stand_in_marker) + "(___);";

// A stand-in sets a variable named ___, and ends in exit or, for a constructor or destructor, free.
// The toolkit's own headers give every file some.
void mark_stand_ins(std::string& source) {
  const std::size_t marked = replace_all(source, "::exit(___);", marker_call) +
                             replace_all(source, "::free(___);", marker_call);
  if (marked == 0 || marked != count_of("volatile ___ = ", source)) {
    throw unreadable("its stand-ins for device functions have an unknown form");
  }
}

// Every call must stay a call, and nothing may stop the compile for want of optimisation.
void disarm(std::string& source) {
  for (const char* attribute : {"(always_inline)", "(__always_inline__)", "(flatten)"}) {
    replace_all(source, attribute, "(unused)");
  }
  for (const char* constant_operand : {"\"i\" (", "\"n\" ("})
    replace_all(source, constant_operand, "\"X\" (");
  replace_all(source, "gnu::always_inline", "gnu::unused");
  replace_all(source, "((error(\"", "((warning(\"");
  replace_all(source, "((__error__(\"", "((warning(\"");
}

void drop_device_binary(std::string& stub) {
  const std::size_t name_end = stub.find(".fatbin.c\"");
  const std::size_t line = stub.rfind("\n#include \"", name_end);
  if (name_end == std::string::npos || line == std::string::npos) {
    throw unreadable("its stub includes no device binary");
  }
  stub.erase(line, stub.find('\n', name_end) - line);
  // The callback that registers the kernels is all that is needed of that.
  for (const char* registration :
       {"__cudaRegisterBinary(__nv_cudaEntityRegisterCallback)",
        "____cudaRegisterLinkedBinary(__nv_cudaEntityRegisterCallback)"}) {
    replace_all(stub, registration, "__nv_cudaEntityRegisterCallback(0)");
  }
}

// Options that change the form of the assembly, or write further files.
bool is_in_the_way(std::string_view option) {
  return is_one_of(option, {"-c", "-E", "-p", "-pg", "--coverage"}) ||
         starts_with_one_of(
             option,
             {"-O", "-g", "-M", "-Wp,-M", "-Werror", "-masm", "-mcmodel", "-save-temps", "-flto",
              "-fsanitize", "-fprofile", "-fdump", "-fcoverage", "-ftest-coverage", "-finline",
              "-ffile-prefix-map", "-fdebug-prefix-map", "-fdebug-compilation-dir"});
}

}  // namespace

std::string marked_host_source(std::string source, std::string_view stub_name, std::string stub) {
  mark_stand_ins(source);
  disarm(source);
  drop_device_binary(stub);
  const std::string include = "#include \"" + std::string(stub_name) + '"';
  if (replace_all(source, include, stub) != 1) throw unreadable("it does not include its stub");
  return "extern \"C\" void " + std::string(stand_in_marker) + "(...);\n" + source;
}

std::vector<std::string> assembly_command(const std::vector<std::string>& original,
                                          const std::filesystem::path& source,
                                          const std::filesystem::path& marked,
                                          const std::filesystem::path& assembly) {
  std::vector<std::string> command;
  for (std::size_t i = 0; i < original.size(); ++i) {
    if (is_one_of(original[i], {"-o", "-MF", "-MT", "-MQ", "-Xassembler", "-mllvm"})) {
      ++i;
    } else if (!is_in_the_way(original[i])) {
      command.push_back(original[i] == source.native() ? marked.string() : original[i]);
    }
  }
  command.insert(command.end(), {"-S", "-O0", "-g1", "-fPIC", "-w", "-o", assembly.string()});
  return command;
}

}  // namespace hstdev::audit
