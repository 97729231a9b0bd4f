#include "read/host/llvm_function.hpp"

#include <map>
#include <unordered_set>

#include "read/host/llvm_syntax.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

using pieces = std::vector<std::string_view>;

class llvm_function_reader {
 public:
  llvm_function_reader(symbol& function, side_code& code, llvm_places& places, llvm_types& types)
      : body_(function.body), code_(code), places_(places), types_(types), out_(body_) {}

  void read(std::string_view parameters, std::string_view lines) {
    read_parameters(split_at_commas(parameters));
    for (bool is_first = true; !lines.empty(); is_first = false) {
      // A switch, an invoke and a landing pad go on over several lines.
      std::size_t size = lines.find('\n');
      while (size < lines.size() && starts_with_one_of(lines.substr(size), {"\n    ", "\n  ]"})) {
        size = lines.find('\n', size + 1);
      }
      std::string_view line = take(lines, size);
      take(lines, 1);
      if (skip(line, "  ")) {
        read_instruction(line);
      } else if (!line.empty()) {
        start_block(take_llvm_name(line), is_first);
        if (trim(before(line, ";")) != ":")
          throw unreadable("a line is neither label nor instruction");
      }
    }
    if (!has_ended_ || !awaited_.empty()) throw unreadable("a function is not whole");
    for (const incoming& each : incoming_) assign_on_edge(each);
  }

 private:
  // A value of a phi.
  struct incoming {
    std::size_t from;
    std::size_t to;
    instruction assignment;
  };

  void read_parameters(const pieces& parameters) {
    std::vector<std::pair<std::string_view, std::string_view>> copied;
    for (const std::string_view each : parameters) {
      std::string_view name = last_group(each, ' ');
      if (!skip(name, "%")) continue;
      name = take_llvm_name(name);
      locals_[name] = out_.add_parameter(name, llvm_type_in(each, code_.types()));
      if (contains(each, " byval(")) copied.emplace_back(name, after(each, " byval"));
    }
    out_.add_block();
    // Such a parameter is the address of a copy, which no instruction makes.
    for (const auto& [name, in_brackets] : copied) {
      const std::string_view spelling = in_brackets.substr(1, group_size(in_brackets) - 2);
      const operand original = std::exchange(locals_[name], out_.add_variable(name).address());
      out_.copy_bytes(locals_[name], &original, operand::number(types_.of(spelling).size));
    }
  }

  void start_block(std::string_view name, bool is_first) {
    if (!has_ended_ && !is_first) throw unreadable("a block does not end");
    if (is_first) blocks_[name] = 0;
    out_.continue_in(block_named(name));
    awaited_.erase(name);
    has_ended_ = false;
  }

  std::size_t block_named(std::string_view name) {
    if (const auto known = blocks_.find(name); known != blocks_.end()) return known->second;
    awaited_.insert(name);
    return blocks_[name] = out_.add_block();
  }

  std::size_t block_in(std::string_view piece) {
    piece = after(piece, "%");
    if (piece.empty()) throw unreadable("a branch names no block");
    return block_named(take_llvm_name(piece));
  }

  operand local_named(std::string_view name) {
    if (const auto known = locals_.find(name); known != locals_.end()) return known->second;
    awaited_.insert(name);
    return locals_[name] = out_.add_variable(name);
  }

  // A piece is a type, perhaps attributes, and then the value.
  operand value_in(std::string_view piece) {
    std::vector<operand> globals;
    for (symbol* each : llvm_symbols_in(piece, code_))
      globals.push_back(operand::address_of(*each));
    if (globals.size() == 1) return constant_address(globals.front(), piece);
    if (!globals.empty()) return out_.compute(operation::compute, std::move(globals));

    std::string_view word = last_group(piece, ' ');
    if (word.size() < piece.size() && skip(word, "%")) return local_named(take_llvm_name(word));
    if (is_one_of(word, {"true", "false", "null"})) return operand::number(word == "true" ? 1 : 0);
    const auto number = number_in(word);
    return number ? operand::number(*number) : operand{};
  }

  // As in `getelementptr inbounds (type, ptr @global, i32 0, i32 1)`.
  operand constant_address(operand global, std::string_view piece) {
    std::string_view rest = after(piece, "getelementptr ");
    while (!rest.empty() && !rest.starts_with('(')) rest = after(rest, " ");
    if (rest.empty()) return global;
    const operand result = out_.add_variable();
    read_element(result, split_at_commas(rest.substr(1, group_size(rest) - 2)));
    return result;
  }

  // Of the later operands of `add` and its kin, the type is left out.
  operand untyped_value_in(std::string_view piece) {
    return skip(piece, "%") ? local_named(take_llvm_name(piece)) : value_in(piece);
  }

  void read_instruction(std::string_view line) {
    if (has_ended_) throw unreadable("an instruction stands outside a block");
    out_.where = places_.of(line, out_.where);
    std::string_view name;
    if (skip(line, "%")) {
      name = take_llvm_name(line);
      if (!skip(line, " = ")) throw unreadable("an instruction has an unknown form");
    }
    std::string_view opcode = take_until_blank(line);
    if (opcode.ends_with("tail")) opcode = take_until_blank(line);
    if (!is_llvm_opcode(before(opcode, ",")))
      throw unreadable("it has an unknown instruction: " + std::string(opcode));
    pieces parts = split_at_commas(line);
    std::erase_if(parts, [](auto part) { return starts_with_one_of(part, {"!", "align "}); });

    if (opcode == "alloca") {
      const operand local = out_.add_variable(name, llvm_type_in(line, code_.types()));
      locals_[name] = local.address();
      const llvm_types::shape& shape = types_.of(piece(parts, 0));
      if (shape.parts.empty() && parts.size() == 1) scalar_sizes_[local.index()] = shape.size;
      return;
    }
    const operand result = name.empty() ? operand{} : local_named(name);
    awaited_.erase(name);
    if (is_one_of(opcode, {"call", "invoke", "callbr"})) {
      read_call(result, line);
    } else if (!read_control(opcode, parts)) {
      read_computation(result, opcode, parts);
    }
    has_ended_ = is_one_of(before(opcode, ","), {"br", "switch", "indirectbr", "invoke", "callbr",
                                                 "ret", "resume", "unreachable"});
    if (has_ended_ && out_.current().edges.empty()) {
      while (!(line = after(line, "label %")).empty()) {
        edge next{block_named(take_llvm_name(line))};
        next.is_exceptional = opcode == "invoke" && !out_.current().edges.empty();
        out_.current().edges.push_back(next);
      }
    }
  }

  bool read_control(std::string_view opcode, const pieces& parts) {
    if (opcode == "ret") {
      out_.emit({}, operation::leave, {value_in(piece(parts, 0))});
    } else if (opcode == "br" && parts.size() == 3) {
      const operand condition = value_in(parts[0]);
      const std::size_t if_true = block_in(parts[1]);
      const std::size_t if_false = block_in(parts[2]);
      out_.current().branch(condition, if_true, if_false);
    } else if (opcode == "switch") {
      const operand selector = value_in(piece(parts, 0));
      std::string_view cases = piece(parts, 1);
      std::vector<edge> edges{{block_in(take_line(cases)), edge::kind::otherwise}};
      while (contains(cases, ",")) {
        const std::string_view each = trim(take_line(cases));
        const operand value = value_in(before(each, ","));
        const bool is_known = value.is == operand::kind::number;
        edges.push_back({block_in(each), is_known ? edge::kind::in_range : edge::kind::always,
                         value.value, value.value});
      }
      out_.current().selector = selector;
      out_.current().edges = std::move(edges);
    } else {
      return is_one_of(opcode, {"br", "indirectbr", "landingpad"});
    }
    return true;
  }

  void read_computation(operand result, std::string_view opcode, const pieces& parts) {
    const auto first = [&] { return value_in(piece(parts, 0)); };
    const auto second = [&] { return untyped_value_in(piece(parts, 1)); };
    if (opcode == "load") {
      load(result, atomic_operand_in(piece(parts, 1)), size_accessed(piece(parts, 0)));
    } else if (opcode == "store") {
      const operand value = first();
      store(atomic_operand_in(piece(parts, 1)), value, size_accessed(piece(parts, 0)));
    } else if (opcode == "extractvalue" && parts.size() == 2) {
      read_part(result, parts);
    } else if (opcode == "atomicrmw" || opcode == "cmpxchg") {
      read_atomic_update(result, parts);
    } else if (opcode == "getelementptr") {
      read_element(result, parts);
    } else if (opcode == "icmp") {
      std::string_view predicate = piece(parts, 0);
      skip(predicate, "samesign ");
      out_.emit(result, llvm_comparison(before(predicate, " ")), {first(), second()});
    } else if (opcode == "xor" && piece(parts, 1) == "true") {
      out_.emit(result, operation::negate, {first()});
    } else if (opcode == "and") {
      out_.emit(result, operation::mask, {first(), second()});
    } else if (opcode == "select") {
      out_.emit(result, operation::choose,
                {first(), value_in(piece(parts, 1)), value_in(piece(parts, 2))});
    } else if (opcode == "phi") {
      read_phi(result, parts);
    } else if (is_one_of(opcode, {"zext", "sext", "trunc", "bitcast", "ptrtoint", "inttoptr"})) {
      const std::string_view cast = piece(parts, 0);
      out_.emit(result, opcode == "zext" ? operation::copy : operation::convert,
                {value_in(cast.substr(0, cast.rfind(" to ")))});
    } else {
      std::vector<operand> values;
      for (const std::string_view each : parts) {
        // Where a part is a type, it starts as the name of a value does.
        values.push_back(each.starts_with('%') && !locals_.contains(each.substr(1))
                             ? value_in(each)
                             : untyped_value_in(each));
      }
      out_.emit(result, operation::compute, std::move(values));
    }
  }

  static std::string_view piece(const pieces& parts, std::size_t index) {
    if (index >= parts.size()) throw unreadable("an instruction lacks an operand");
    return parts[index];
  }

  // An atomic instruction names its memory order after its last operand.
  operand atomic_operand_in(std::string_view piece) {
    while (is_one_of(last_group(piece, ' '),
                     {"unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst"}) &&
           contains(piece, " ")) {
      piece = piece.substr(0, piece.rfind(' '));
    }
    return value_in(piece);
  }

  std::int64_t size_accessed(std::string_view piece) {
    skip(piece, "atomic ");
    skip(piece, "volatile ");
    return types_.of(piece).size;
  }

  // A pointer has no type, and so that of a local may well be used for a part of it.
  bool is_whole_local(operand address, std::int64_t size) const {
    const auto scalar = scalar_sizes_.find(address.index());
    return address.is == operand::kind::variable_address && scalar != scalar_sizes_.end() &&
           scalar->second == size;
  }

  void load(operand result, operand address, std::int64_t size) {
    if (is_whole_local(address, size)) {
      out_.emit(result, operation::copy, {address.content()});
    } else {
      out_.emit(result, operation::load, {address}).number = size;
    }
  }

  void store(operand address, operand value, std::int64_t size) {
    if (is_whole_local(address, size)) {
      out_.emit(address.content(), operation::copy, {value});
    } else {
      out_.emit({}, operation::store, {address, value}).number = size;
    }
  }

  // Other threads change the place too, so neither its old value nor its new one is known. A
  // pointer that may be stored there escapes.
  void read_atomic_update(operand result, const pieces& parts) {
    const operand address = value_in(piece(parts, 0));
    out_.emit(result, operation::compute, {atomic_operand_in(parts.back())});
    store(address, result, size_accessed(parts.back()));
  }

  operand moved(operand address, operation how, std::vector<operand> by, std::int64_t bytes) {
    by.insert(by.begin(), address);
    instruction& added = out_.emit(out_.add_variable(), how, std::move(by));
    added.number = bytes;
    return added.result;
  }

  // type, pointer, an index of the pointer, and then one for each level within the type
  void read_element(operand result, const pieces& parts) {
    std::string_view spelling = piece(parts, 0);
    while (skip(spelling, "inbounds ") || skip(spelling, "nuw ") || skip(spelling, "nusw ")) {
    }
    operand address = value_in(piece(parts, 1));
    for (std::size_t i = 2; i < parts.size(); ++i) {
      const operand index = value_in(parts[i]);
      const llvm_types::shape& outer = types_.of(spelling);
      const bool is_member =
          i > 2 && index.is == operand::kind::number && index.index() < outer.offsets.size();
      if (is_member) {
        address = moved(address, operation::member, {}, outer.offsets[index.index()]);
        spelling = outer.parts[index.index()];
        continue;
      }
      if (i > 2) spelling = outer.parts.empty() ? "" : outer.parts.front();
      if (index != operand::number(0)) {
        address = moved(address, operation::element, {index}, types_.of(spelling).size);
      }
    }
    out_.emit(result, operation::copy, {address});
  }

  // A small struct is returned as a value, and then taken apart.
  void read_part(operand result, const pieces& parts) {
    const llvm_types::shape& whole = types_.of(parts[0]);
    const auto index = static_cast<std::size_t>(number_in(parts[1]).value_or(-1));
    const operand copy = out_.add_variable().address();
    store(copy, value_in(parts[0]), whole.size);
    if (index >= whole.offsets.size()) return;
    load(result, moved(copy, operation::member, {}, whole.offsets[index]),
         types_.of(whole.parts[index]).size);
  }

  // [ value, %block ], ...
  void read_phi(operand result, const pieces& parts) {
    for (const std::string_view each : parts) {
      const std::string_view group = last_group(each, '[');
      if (group.size() < 2) throw unreadable("a phi has an unknown form");
      const pieces pair = split_at_commas(group.substr(1, group.size() - 2));
      incoming_.push_back({block_in(piece(pair, 1)),
                           out_.current_index(),
                           {operation::copy, result, {untyped_value_in(pair[0])}, out_.where}});
    }
  }

  void assign_on_edge(const incoming& value) {
    const auto [between, is_new] = edge_blocks_.try_emplace({value.from, value.to});
    if (is_new) {
      between->second = out_.add_block();
      body_.blocks[between->second].edges.push_back({value.to});
      for (edge& each : body_.blocks[value.from].edges) {
        if (each.to == value.to) each.to = between->second;
      }
    }
    body_.blocks[between->second].instructions.push_back(value.assignment);
  }

  void read_call(operand result, std::string_view line) {
    line = take_line(line);
    const std::string_view call = last_group(line, '(');
    if (call.empty()) throw unreadable("a call has no arguments");
    const std::string_view callee = line.substr(0, line.size() - call.size());
    if (contains(callee, "@llvm.lifetime.") || contains(callee, "@llvm.dbg.")) return;

    std::vector<operand> values{value_in(callee)};
    // What is left is inline assembly, or a constant.
    if (values[0] == operand{} && !callee.ends_with('"') && !callee.ends_with(')') &&
        !is_one_of(last_group(callee, ' '), {"undef", "poison"})) {
      throw unreadable("a call has no callee");
    }
    for (const std::string_view each : split_at_commas(call.substr(1, group_size(call) - 2))) {
      values.push_back(value_in(each));
    }
    // This is how clang copies and clears a struct.
    const bool copies = contains(callee, "@llvm.memcpy.") || contains(callee, "@llvm.memmove.");
    if ((copies || contains(callee, "@llvm.memset.")) && values.size() > 3) {
      if (!copies && values[2] == operand::number(0) && values[3].is == operand::kind::number) {
        store(values[1], values[2], values[3].value);
      } else {
        out_.copy_bytes(values[1], copies ? &values[2] : nullptr, values[3]);
      }
    } else if (contains(callee, "@llvm.expect.") && values.size() > 1) {
      out_.emit(result, operation::copy, {values[1]});
    } else {
      out_.emit(result, operation::call, std::move(values));
    }
  }

  function_body& body_;
  side_code& code_;
  llvm_places& places_;
  llvm_types& types_;
  body_builder out_;
  std::unordered_map<std::string_view, operand> locals_;
  std::unordered_map<std::string_view, std::size_t> blocks_;
  std::unordered_set<std::string_view> awaited_;  // used, and not yet defined
  std::vector<incoming> incoming_;
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> edge_blocks_;
  std::unordered_map<std::size_t, std::int64_t> scalar_sizes_;  // by the index of a local
  bool has_ended_ = false;                                      // the current block
};

}  // namespace

void read_llvm_function(symbol& function, std::string_view parameters, std::string_view lines,
                        side_code& code, llvm_places& places, llvm_types& types) {
  llvm_function_reader(function, code, places, types).read(parameters, lines);
}

}  // namespace hstdev::audit
