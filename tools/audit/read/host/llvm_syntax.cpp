#include "read/host/llvm_syntax.hpp"

#include "util/text.hpp"

namespace hstdev::audit {

std::string_view take_llvm_name(std::string_view& text) {
  if (text.starts_with('"')) {
    std::string_view name = take(text, text.find('"', 1)).substr(1);
    take(text, 1);
    skip(name, "\\01");  // it marks a name that the source gives with asm
    return name;
  }
  const auto is_part = [](char c) { return is_word_character(c) || c == '.' || c == '-'; };
  return take(text,
              static_cast<std::size_t>(std::ranges::find_if_not(text, is_part) - text.begin()));
}

std::vector<symbol*> llvm_symbols_in(std::string_view text, const side_code& code) {
  std::vector<symbol*> found;
  for (take(text, text.find_first_of("@\"")); !text.empty();
       take(text, text.find_first_of("@\""))) {
    const bool is_symbol = skip(text, "@");
    const std::string_view name = take_llvm_name(text);
    if (!is_symbol) continue;
    found.push_back(code.find(name));
    if (found.back() == nullptr) throw unreadable("it does not declare " + std::string(name));
  }
  return found;
}

std::string_view last_group(std::string_view text, char opening) {
  std::size_t start = opening == ' ' ? 0 : text.size();
  for (std::size_t i = 0; i < text.size(); i += group_size(text.substr(i))) {
    if (text[i] == opening) start = opening == ' ' ? i + 1 : i;
  }
  return text.substr(start);
}

const type* llvm_type_in(std::string_view spelling, type_store& types) {
  std::string_view first = spelling.starts_with("%\"")
                               ? spelling.substr(0, 1 + group_size(spelling.substr(1)))
                               : before(spelling, " ");
  if (first == "ptr" || first.ends_with('*')) {
    type* pointer = types.add(type::kind::pointer);
    pointer->is_reference = contains(spelling, " dereferenceable(");
    return pointer;
  }
  if (first.starts_with('[')) return types.add(type::kind::array);
  if (!skip(first, "%")) return nullptr;
  return types.add(type::kind::record, nullptr, after(take_llvm_name(first), "."));
}

bool is_llvm_opcode(std::string_view word) {
  constexpr std::string_view all =
      "ret br switch indirectbr invoke callbr resume unreachable landingpad call phi select freeze "
      "alloca load store fence cmpxchg atomicrmw getelementptr va_arg icmp fcmp add sub mul udiv "
      "sdiv urem srem fneg fadd fsub fmul fdiv frem shl lshr ashr and or xor trunc zext sext "
      "fptrunc fpext fptoui fptosi uitofp sitofp ptrtoint ptrtoaddr inttoptr bitcast addrspacecast "
      "extractvalue insertvalue extractelement insertelement shufflevector";
  return !word.empty() && contains_word(all, word);
}

operation llvm_comparison(std::string_view predicate) {
  if (predicate == "eq") return operation::equal;
  if (predicate == "ne") return operation::unequal;
  if (predicate.ends_with("lt")) return operation::less;
  if (predicate.ends_with("le")) return operation::less_or_equal;
  return predicate.ends_with("gt") ? operation::greater : operation::greater_or_equal;
}

}  // namespace hstdev::audit
