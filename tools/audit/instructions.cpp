#include "instructions.hpp"

#include "text.hpp"

namespace hstdev::audit {
namespace {

// Calls `visit(word, the character before it, whether it is in a memory operand)`.
template <class Visit>
void for_each_word(std::string_view operands, Visit visit) {
  bool in_memory = false;
  for (std::size_t i = 0; i < operands.size();) {
    std::size_t end = i;
    while (end < operands.size() && (is_word_character(operands[end]) || operands[end] == '.'))
      ++end;
    if (end > i) {
      visit(operands.substr(i, end - i), i == 0 ? ' ' : operands[i - 1], in_memory);
      i = end;
      continue;
    }
    const char c = operands[i++];
    if (c == '(' || c == '[') in_memory = true;
    if (c == ')' || c == ']') in_memory = false;
  }
}

bool is_x86(std::string_view operands) { return contains(operands, "%"); }

bool is_arm_register(std::string_view word) {
  return word.size() > 1 && (word[0] == 'x' || word[0] == 'w') &&
         std::ranges::all_of(word.substr(1), is_digit);
}

// One name for all widths of a general register, or nothing for any other word.
std::string register_of(std::string_view word, char before) {
  if (before != '%') return is_arm_register(word) ? 'x' + std::string(word.substr(1)) : "";
  if (word.size() > 1 && is_digit(word[1])) {
    return std::string(word.substr(0, word.find_first_of("dwb")));
  }
  return word.starts_with('e') || word.starts_with('r') ? 'r' + std::string(word.substr(1)) : "";
}

// The register that the instruction overwrites, if any.
std::string destination_of(std::string_view mnemonic, std::string_view operands) {
  if (starts_with_one_of(mnemonic, {"cmp", "test", "tst", "push", "st", "cb", "tb"})) return {};
  std::string destination;
  bool is_first = true;
  for_each_word(operands, [&](std::string_view word, char before, bool in_memory) {
    if (is_x86(operands) || is_first) destination = in_memory ? "" : register_of(word, before);
    is_first = false;
  });
  return destination;
}

bool is_call(std::string_view mnemonic) {
  return is_one_of(mnemonic, {"call", "callq", "bl", "blr"});
}

// A thunk jumps to the function that it stands for.
bool is_jump(std::string_view mnemonic) { return is_one_of(mnemonic, {"jmp", "jmpq", "b"}); }

// Whether an instruction that names a symbol moves its contents rather than its address.
bool touches_symbol(std::string_view mnemonic, std::string_view operands) {
  if (contains(operands, "@GOT") || contains(operands, ":got")) return false;
  return contains(operands, "[") || (contains(operands, "(") && !mnemonic.starts_with("lea"));
}

}  // namespace

std::vector<std::string_view> symbols_in(std::string_view operands) {
  std::vector<std::string_view> symbols;
  for_each_word(operands, [&](std::string_view word, char before, bool /*in_memory*/) {
    const char* after = word.data() + word.size();
    const bool is_modifier =
        before == '@' || (after != operands.data() + operands.size() && *after == ':');
    if (is_digit(word[0]) || word[0] == '$' || before == '%' || is_modifier) return;
    if (!is_x86(operands) && is_arm_register(word)) return;
    // clang's name for a symbol that cannot be interposed.
    if (word.starts_with(".L") && word.ends_with("$local")) word = word.substr(2, word.size() - 8);
    symbols.push_back(word);
  });
  return symbols;
}

void instruction_reader::read(std::string_view mnemonic, std::string_view operands, place where) {
  const auto symbols = symbols_in(operands);
  // AArch64 builds an address in two steps, and the second one names the symbol again.
  if (mnemonic == "adrp" && symbols.size() == 1) {
    std::erase_if(held_, [&](const auto& address) {
      return address.in_register == destination_of(mnemonic, operands);
    });
    return;
  }
  if (!held_.empty()) follow_addresses(mnemonic, operands);

  for (const std::string_view name : symbols) {
    use how = touches_symbol(mnemonic, operands) ? use::access : use::address;
    if (is_call(mnemonic) || is_jump(mnemonic)) how = use::call;
    const bool is_branch = mnemonic.starts_with('j') || mnemonic.starts_with('b');
    if (is_branch && name.starts_with(".L")) continue;
    if (how == use::address) {
      held_.push_back({destination_of(mnemonic, operands), function_.references.size()});
    }
    function_.references.push_back({&graph_[name], how, where});
  }
}

void instruction_reader::follow_addresses(std::string_view mnemonic, std::string_view operands) {
  if (is_call(mnemonic)) {
    // Only a register that the callee must preserve still holds its address afterwards.
    std::erase_if(held_, [&](const held_address& address) {
      const std::string& name = address.in_register;
      if (is_one_of(name, {"rdi", "rsi", "rdx", "rcx", "r8", "r9"}) ||
          (name.size() == 2 && name[0] == 'x' && name[1] < '8')) {
        raise(address, use::hand_on);
      }
      return !is_one_of(name, {"rbx", "r12", "r13", "r14", "r15", "x19", "x20", "x21", "x22"});
    });
    return;
  }

  const std::string destination = destination_of(mnemonic, operands);
  const bool only_computes = mnemonic.starts_with("lea");
  const bool has_memory = !only_computes && operands.find_first_of("([") != std::string_view::npos;
  // x86 arithmetic reads its destination, and AArch64 names every source.
  const bool keeps_destination = is_x86(operands) && starts_with_one_of(mnemonic, {"add", "sub"});
  std::vector<held_address> copies;
  std::size_t position = 0;
  for_each_word(operands, [&](std::string_view word, char before, bool in_memory) {
    const bool is_last = word.data() + word.size() == operands.data() + operands.size();
    const bool is_destination =
        !destination.empty() && (is_x86(operands) ? is_last : position == 0);
    ++position;
    const std::string name = register_of(word, before);
    for (const held_address& address : held_) {
      if (name.empty() || address.in_register != name || is_destination) continue;
      if (in_memory && has_memory) {
        raise(address, use::access);
      } else if (has_memory && destination.empty()) {
        raise(address, use::hand_on);
      } else if (!destination.empty()) {
        copies.push_back({destination, address.reference});
      }
    }
  });
  if (!keeps_destination || !copies.empty()) {
    std::erase_if(held_, [&](const auto& address) { return address.in_register == destination; });
  }
  if (!copies.empty()) held_.push_back(copies.front());
}

void instruction_reader::raise(const held_address& address, use how) {
  use& known = function_.references[address.reference].how;
  known = std::max(known, how);
}

}  // namespace hstdev::audit
