// What the audit needs to know of x86-64 and AArch64 instructions, as GCC and clang write them.

#ifndef HSTDEV_AUDIT_INSTRUCTIONS_HPP
#define HSTDEV_AUDIT_INSTRUCTIONS_HPP

#include <string>
#include <string_view>
#include <vector>

#include "call_graph.hpp"

namespace hstdev::audit {

// The symbols that the operands of an instruction or a data directive name.
std::vector<std::string_view> symbols_in(std::string_view operands);

// Adds the references of one function, instruction by instruction. Unoptimised code puts an address
// into a register just before it uses it, so following that register tells what it is taken for.
class instruction_reader {
 public:
  instruction_reader(call_graph& graph, symbol& function) : graph_(graph), function_(function) {}

  void read(std::string_view mnemonic, std::string_view operands, place where);

 private:
  struct held_address {
    std::string in_register;
    std::size_t reference;
  };

  void follow_addresses(std::string_view mnemonic, std::string_view operands);
  void raise(const held_address& address, use how);

  call_graph& graph_;
  symbol& function_;
  std::vector<held_address> held_;
};

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_INSTRUCTIONS_HPP
