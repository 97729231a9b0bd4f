#include "read/host/llvm_places.hpp"

#include <charconv>

#include "util/text.hpp"

namespace hstdev::audit {

namespace {
std::string without_llvm_escapes(std::string_view text) {
  std::string value;
  while (!text.empty()) {
    if (skip(text, "\\") && !text.starts_with('\\')) {
      const std::string_view digits = take(text, 2);
      unsigned char byte = 0;
      std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16);
      value += static_cast<char>(byte);
    } else {
      value += take(text, 1);
    }
  }
  return value;
}
}  // namespace

llvm_places::llvm_places(std::string_view module, source_files& files) : files_(files) {
  take(module, module.find("\n!0 = "));
  if (!skip(module, "\n") || !module.ends_with('\n')) throw unreadable("it ends early");
  while (!module.empty()) {
    std::string_view line = take_line(module);
    if (!skip(line, '!' + std::to_string(nodes_.size()) + " = ")) {
      throw unreadable("its debug information is out of order");
    }
    nodes_.push_back(line);
  }
  file_of_node_.resize(nodes_.size());
  // Each node is numbered where it is first mentioned, so this shows that none is cut off.
  for (std::string_view node : nodes_) {
    if (contains(node, "\"")) continue;
    for (; contains(node, " !"); node = after(node, " !")) {
      const std::string_view next = after(node, " !");
      if (!next.empty() && is_digit(next.front())) node_after(node, " !");
    }
  }
}

std::size_t llvm_places::node_after(std::string_view text, std::string_view key) const {
  text = after(text, key);
  const auto index = static_cast<std::size_t>(take_number(text));
  if (index >= nodes_.size()) throw unreadable("it lacks a part of its debug information");
  return index;
}

place llvm_places::of(std::string_view instruction, place otherwise) {
  if (!contains(instruction, "!dbg !")) return otherwise;
  const std::string_view location = nodes_[node_after(instruction, "!dbg !")];
  std::string_view digits = after(location, "line: ");
  // Line 0 is for code that belongs to several.
  const int line = take_number(digits);
  if (line == 0) return otherwise;

  const std::size_t scope = node_after(location, "scope: !");
  const source_file*& file = file_of_node_[scope];
  if (file == nullptr) {
    const std::string_view named = nodes_[node_after(nodes_[scope], " file: !")];
    file = files_.find(without_llvm_escapes(before(after(named, "filename: \""), "\"")));
  }
  return {file, line};
}

}  // namespace hstdev::audit
