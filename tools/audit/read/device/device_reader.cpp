#include "read/device/device_reader.hpp"

#include <unordered_set>
#include <utility>
#include <vector>

#include "model/names.hpp"
#include "model/references.hpp"
#include "read/device/c_statement.hpp"

namespace hstdev::audit {
namespace {

bool is_function(tokens head) { return has(head, "___device__") || has(head, "__global__"); }

class device_reader {
 public:
  device_reader(side_code& code, source_files& files)
      : code_(code), lexer_(code.text(), files), types_(code.types()) {}

  void read() {
    while (next_declaration()) {
      if (ends_in_body_) {
        define_function();
      } else {
        declare();
      }
    }
  }

 private:
  // Holds one declaration at a time, so that memory does not grow with the number of tokens.
  bool next_declaration() {
    tokens_.clear();
    lexer_.forget_place();
    std::vector<std::size_t> open;
    while (const auto next = lexer_.next()) {
      if (*next == ";" && open.empty()) {
        ends_in_body_ = false;
        return true;
      }
      tokens_.push_back(*next);
      if (is_one_of(next->text, {"(", "[", "{"})) open.push_back(tokens_.size() - 1);
      if (!is_one_of(next->text, {")", "]", "}"})) continue;

      const char* opening = *next == ")" ? "(" : *next == "]" ? "[" : "{";
      if (open.empty() || tokens_[open.back()] != opening) {
        throw unreadable("its brackets do not match");
      }
      head_size_ = open.back();
      tokens_[head_size_].extent = tokens_.size() - head_size_;
      open.pop_back();
      ends_in_body_ =
          open.empty() && *next == "}" && is_function(tokens(tokens_).first(head_size_));
      if (ends_in_body_) return true;
    }
    if (!tokens_.empty()) throw unreadable("it ends inside a declaration");
    return false;
  }

  symbol& declared_in(tokens head) {
    const member declaration = types_.read_declaration(head);
    if (declaration.name.empty()) throw unreadable("a declaration has no name");
    symbol& declared = code_[declaration.name];
    declared.of = declaration.of;
    declared.is_internal = has(head, "static");
    declared.starts_at = head.front().where;
    if (declared.is == role::undeclared) declared.is = role::elsewhere;
    return declared;
  }

  void define_function() {
    const tokens head = tokens(tokens_).first(head_size_);
    symbol& function = declared_in(head);
    function.is = has(head, "__global__") ? role::kernel : role::function;
    function.is_inline = has(head, "__inline__");
    function.is_kept = has(head, "__used__");
    if (has(head, "nv_weak_odr")) {
      function.reach = linkage::instantiated;
    } else if (!has(head, "static") && !has(head, "nv_linkonce_odr") && !function.is_inline) {
      function.reach = linkage::exported;
    }
    for (const token& each : tokens_) {
      if (each.where.file != function.starts_at.file) continue;
      function.last_line = std::max(function.last_line, each.where.line);
    }
    try {
      read_c_function(function, tokens(tokens_).subspan(head_size_), code_, types_);
    } catch (const unreadable& error) {
      throw unreadable("in " + in_quotes(short_name(function.name)) + ", " + error.what());
    }
  }

  void declare() {
    tokens initialiser = tokens_;
    const tokens head = take_until(initialiser, "=");
    if (head.empty() || head[0] == "__asm__") return;

    if (is_function(head)) {
      declared_in(head);
    } else if (has(head, "__device__") || has(head, "__constant__") || has(head, "__shared__")) {
      declare_variable(head, initialiser);
    } else if (const std::string_view name = types_.read_declaration(head).name;
               !has(head, "typedef") && !name.empty()) {
      throw unreadable("it declares " + std::string(name) + " in an unknown way");
    }
  }

  void declare_variable(tokens head, tokens initialiser) {
    symbol& variable = declared_in(head);
    const bool host_has_value = has(head, "const") || has(head, "__managed__");
    variable.is = host_has_value ? role::data : role::device_variable;
    variable.is_constant = has(head, "__constant__");
    variable.is_managed = has(head, "__managed__");
    // The host can fetch a function's address from any variable that the user has named.
    if (!starts_with_one_of(variable.name, {"__T", "_ZT", "_ZZ", "__nv_"})) {
      variable.reach = linkage::exported;
    }
    if (!initialiser.empty()) read_c_initialiser(variable, initialiser, code_, types_);
  }

  side_code& code_;
  c_lexer lexer_;
  c_types types_;
  std::vector<token> tokens_;
  std::size_t head_size_ = 0;
  bool ends_in_body_ = false;
};

// nvcc may declare a static function that it neither defines nor uses.
void require_bodies(const side_code& device) {
  for (const symbol& each : device) {
    for (const reference& to : each.references) {
      if (to.target->is == role::elsewhere && to.target->is_internal)
        throw unreadable("it lacks the body of " + to.target->name);
    }
  }
}

}  // namespace

side_code read_device_code(std::string text, std::string_view stub, source_files& files) {
  if (!contains(text, "\n#include \"common_functions.h\"")) {
    throw unreadable("it lacks the line that ends nvcc's declarations");
  }
  require_text(text);
  side_code device(side::device, std::move(text));
  device_reader(device, files).read();
  // A file in a new format might parse and show no kernel, which would be a silent pass.
  if (std::cmp_not_equal(std::ranges::count(device, role::kernel, &symbol::is),
                         count_of("__cudaRegisterEntry(", stub))) {
    throw unreadable("its kernels are not those that nvcc registers");
  }
  find_references(device);
  require_bodies(device);
  return device;
}

}  // namespace hstdev::audit
