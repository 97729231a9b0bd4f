#include "device_reader.hpp"

#include <unordered_set>
#include <utility>
#include <vector>

#include "builtins.hpp"
#include "c_lexer.hpp"
#include "function_body.hpp"

namespace hstdev::audit {
namespace {

// Bounds the recursion of whatever follows brackets.
constexpr std::size_t deepest_nesting = 4000;

bool has(tokens code, std::string_view word) {
  return std::ranges::count(code, word, &token::text) > 0;
}

bool is_function(tokens head) { return has(head, "___device__") || has(head, "__global__"); }

// __attribute__, __launch_bounds__ and their kin.
bool is_annotation(const token& word) {
  return word.text.starts_with("__") && word.text.ends_with("__");
}

// The name in `T *name(...)`, `T (*name(...))[2]`, `T name[2]` or `T (*name)(...)`.
std::string_view declared_name(tokens head) {
  std::string_view name;
  while (!head.empty()) {
    const token& first = head.front();
    const tokens group = take_group(head);
    if (first == "(" && !group.empty() && group[0] == "*") {
      head = group;
    } else if (first.extent > 1 && first != "{") {
      break;
    } else if (is_annotation(first)) {
      const bool opens_declarator = head.size() > 1 && head[1] == "*";
      if (!head.empty() && head[0] == "(" && !opens_declarator) take_group(head);
    } else if (first.is_name()) {
      name = first.text;
    }
  }
  if (name.empty()) throw unreadable("a declaration has no name");
  return name;
}

class device_reader {
 public:
  device_reader(std::string_view text, source_files& files) : lexer_(text, &files) {}

  call_graph read() && {
    while (next_declaration()) {
      if (ends_in_body_) {
        define_function();
      } else {
        declare();
      }
    }
    for (symbol& each : graph_) {
      if (each.is != role::undefined) continue;
      if (must_be_defined_.contains(&each)) throw unreadable("it lacks the body of " + each.name);
      if (!declared_.contains(&each) &&
          (each.name.starts_with("_Z") || is_host_builtin(each.name))) {
        each.is = role::host_function;
      }
    }
    return std::move(graph_);
  }

 private:
  // Holds one declaration at a time, so that memory does not grow with the number of tokens.
  bool next_declaration() {
    code_.clear();
    lexer_.forget_place();
    std::vector<std::size_t> open;
    while (const auto next = lexer_.next()) {
      if (*next == ";" && open.empty()) {
        ends_in_body_ = false;
        return true;
      }
      code_.push_back(*next);
      if (is_one_of(next->text, {"(", "[", "{"})) open.push_back(code_.size() - 1);
      if (open.size() > deepest_nesting) throw unreadable("its brackets nest too deeply");
      if (!is_one_of(next->text, {")", "]", "}"})) continue;

      const char* opening = *next == ")" ? "(" : *next == "]" ? "[" : "{";
      if (open.empty() || code_[open.back()] != opening)
        throw unreadable("its brackets do not match");
      head_size_ = open.back();
      code_[head_size_].extent = code_.size() - head_size_;
      open.pop_back();
      ends_in_body_ = open.empty() && *next == "}" && is_function(tokens(code_).first(head_size_));
      if (ends_in_body_) return true;
    }
    if (!code_.empty()) throw unreadable("it ends inside a declaration");
    return false;
  }

  void define_function() {
    const tokens head = tokens(code_).first(head_size_);
    symbol& function = graph_[declared_name(head)];
    function.is = has(head, "__global__") ? role::kernel : role::function;
    if (has(head, "nv_weak_odr")) {
      function.reach = linkage::instantiated;
    } else if (!has(head, "static") && !has(head, "nv_linkonce_odr") && !has(head, "__inline__")) {
      function.reach = linkage::exported;
    }

    // The parameters, but not the function's own name.
    names locals;
    for (const token& part : head) locals.insert(part.text);
    locals.erase(function.name);
    add_references(function, tokens(code_).subspan(head_size_), std::move(locals));
  }

  void declare() {
    tokens initialiser = code_;
    const tokens head = take_until(initialiser, "=");
    if (head.empty() || head[0] == "__asm__") return;

    if (is_function(head)) {
      const symbol& function = graph_[declared_name(head)];
      declared_.insert(&function);
      if (has(head, "static") && !has(head, "__global__")) must_be_defined_.insert(&function);
    } else if (has(head, "typedef")) {
      types_.insert(declared_name(head));
    } else if (has(head, "__device__") || has(head, "__constant__") || has(head, "__shared__")) {
      declare_variable(head, initialiser);
    } else if (has(head, "enum")) {
      // Its constants are no more a reference than a type is.
      for (const token& part : head) {
        if (part.text.starts_with("_Z")) types_.insert(part.text);
      }
    } else if (!has(head, "struct") && !has(head, "union")) {
      throw unreadable("it declares " + std::string(declared_name(head)) + " in an unknown way");
    }
  }

  void declare_variable(tokens head, tokens initialiser) {
    symbol& variable = graph_[declared_name(head)];
    variable.declared_at = head.front().where;
    const bool host_has_value = has(head, "const") || has(head, "__managed__");
    variable.is = host_has_value ? role::data : role::device_variable;
    // The host can fetch a function's address from any variable that the user has named.
    if (!starts_with_one_of(variable.name, {"__T", "_ZT", "_ZZ", "__nv_"})) {
      variable.reach = linkage::exported;
    }
    add_references(variable, initialiser, {});
  }

  void add_references(symbol& from, tokens code, names locals) {
    for (const auto [name, is_called] : mentions_in(code, std::move(locals), types_)) {
      from.references.push_back(
          {&graph_[name->text], is_called ? use::call : use::address, name->where});
    }
  }

  c_lexer lexer_;
  std::vector<token> code_;
  std::size_t head_size_ = 0;
  bool ends_in_body_ = false;

  call_graph graph_{side::device};
  names types_;
  std::unordered_set<const symbol*> declared_;
  std::unordered_set<const symbol*> must_be_defined_;
};

// Calls `visit(name, is_for_device)` for each name with C linkage that stands before a parenthesis.
template <class Visit>
void for_each_c_function(std::string_view preprocessed, Visit visit) {
  enum class scope : unsigned char { cpp_linkage, c_linkage, other };
  struct declaration {
    explicit declaration(scope within) : linkage(within) {}

    scope linkage;
    bool opens_namespace = false;
    bool is_for_device = false;
    std::vector<std::string_view> names;
  };

  std::vector<scope> scopes{scope::cpp_linkage};
  declaration current{scope::cpp_linkage};
  std::string_view previous;
  bool previous_is_name = false;
  int parentheses = 0;
  c_lexer lexer(preprocessed);
  while (const auto next = lexer.next()) {
    if (is_one_of(next->text, {";", "{", "}"})) {
      for (const auto name : current.names) visit(name, current.is_for_device);
      if (*next == "{") {
        const bool is_open = current.opens_namespace || previous.starts_with("\"C");
        scopes.push_back(is_open ? current.linkage : scope::other);
      } else if (*next == "}" && scopes.size() > 1) {
        scopes.pop_back();
      }
      current = declaration(scopes.back());
      parentheses = 0;
    } else if (scopes.back() != scope::other) {
      if (previous == "extern" && *next == "\"C\"") current.linkage = scope::c_linkage;
      if (previous == "extern" && *next == "\"C++\"") current.linkage = scope::cpp_linkage;
      if (*next == "namespace") current.opens_namespace = true;
      if (previous == "(" && is_one_of(next->text, {"device", "device_builtin", "global"})) {
        current.is_for_device = true;
      }
      if (*next == "(" && parentheses++ == 0 && previous_is_name &&
          current.linkage == scope::c_linkage) {
        current.names.push_back(previous);
      }
      if (*next == ")") --parentheses;
    }
    previous = next->text;
    previous_is_name = next->is_name();
  }
}

}  // namespace

call_graph read_device_code(std::string_view text, std::string_view stub, source_files& files) {
  if (!contains(text, "\n#include \"common_functions.h\"")) {
    throw unreadable("it lacks the line that ends nvcc's declarations");
  }
  if (std::ranges::any_of(text, is_control_character)) throw unreadable("it is no text");
  call_graph device = device_reader(text, files).read();
  // A file of a new form could well parse, and show no kernel and so no fault.
  if (std::cmp_not_equal(std::ranges::count(device, role::kernel, &symbol::is),
                         count_of("__cudaRegisterEntry(", stub))) {
    throw unreadable("its kernels are not those that nvcc registers");
  }
  return device;
}

void find_host_c_functions(call_graph& device, std::string_view preprocessed) {
  std::vector<symbol*> for_host;
  std::unordered_set<symbol*> for_device;
  bool knows_annotations = false;
  for_each_c_function(preprocessed, [&](std::string_view name, bool is_for_device) {
    knows_annotations |= is_for_device;
    symbol* function = device.find(name);
    if (function != nullptr && function->is == role::undefined && !is_device_builtin(name)) {
      if (is_for_device) {
        for_device.insert(function);
      } else {
        for_host.push_back(function);
      }
    }
  });
  if (!knows_annotations) throw unreadable("it declares none of CUDA's functions");
  for (symbol* function : for_host) {
    if (!for_device.contains(function)) function->is = role::host_function;
  }
}

}  // namespace hstdev::audit
