// The table of known functions: each name with each of its arguments, and against CUDA's headers.

#include <map>
#include <set>

#include "checks/pointer_findings.hpp"
#include "samples.hpp"
#include "util/codec.hpp"
#include "util/files.hpp"

namespace hstdev::audit::tests {

// A unit of one function, which calls others by their names.
class caller {
 public:
  caller() {
    unit_.files.emplace_back().name = "main.cu";
    unit_.entities.emplace_back();
    code_.blocks.emplace_back();
  }

  static ir::operand number(std::int64_t value) { return {operand::kind::number, value}; }
  static ir::operand address_of(ir::operand variable) {
    return {operand::kind::variable_address, variable.value};
  }

  ir::operand variable() {
    code_.variables.emplace_back();
    return {operand::kind::variable, std::ssize(code_.variables) - 1};
  }

  ir::operand call(const std::string& name, std::vector<ir::operand> given) {
    given.insert(given.begin(), {operand::kind::symbol_address, std::ssize(unit_.entities)});
    unit_.entities.front().references.push_back(static_cast<ir::index>(unit_.entities.size()));
    ir::entity& callee = unit_.entities.emplace_back();
    callee.names = {name};
    callee.is = ir::entity::kind::function;
    callee.bound = ir::entity::binding::weak;
    const ir::operand result = variable();
    code_.blocks.front().instructions.push_back(
        {operation::call, static_cast<ir::index>(result.value), std::move(given), 0, {0, 1}});
    return result;
  }

  ir::operand received_from(const std::string& name) {
    const ir::operand made = variable();
    call(name, {address_of(made)});
    return made;
  }

  ir::operand memory_in(space in) {
    if (in == space::host) return call("malloc", {});
    return received_from(in == space::device    ? "cudaMalloc"
                         : in == space::managed ? "cudaMallocManaged"
                                                : "cudaMallocHost");
  }

  // Ends the function, and gives the names of the checks that report it.
  std::string failed_checks() {
    call("cudaMalloc", {});
    code_.blocks.front().instructions.push_back({operation::leave, ir::none, {}});
    ir::entity& root = unit_.entities.front();
    root.names = {"f"};
    root.is = ir::entity::kind::function;
    root.is_defined = root.is_root = true;
    root.encoded_code = encoded(code_);
    const linked_units code({&unit_});
    std::string names;
    for (const finding& each :
         pointer_findings(code, scope::unit, {all_checks.begin(), all_checks.end()}).all()) {
      names += each.check;
    }
    return names;
  }

 private:
  ir::unit unit_;
  ir::code code_;
};

template <class Visit>
void for_each_argument(std::span<const known_function> rows, Visit visit) {
  for (const known_function& row : rows) {
    for (const std::string& name : expanded_names(row.names)) {
      for (std::size_t index = 0; index < row.arguments.size(); ++index) {
        CAPTURE(name, index);
        visit(row, name, index);
      }
    }
  }
}

// The symbols of C++ are mangled, and so tested in programs.
template <class Visit>
void for_each_argument_in_c(Visit visit) {
  for (const auto rows : {host_library_functions(), cuda_functions(), cuda_library_functions()}) {
    for_each_argument(rows, [&](const auto& row, const std::string& name, std::size_t index) {
      if (!contains(name, "::")) visit(row, name, index);
    });
  }
}

// For each kind of memory that the role cannot take, the check that says so. The handle is the
// GPU's, and the direction from the device to the device.
std::map<space, std::string> misuses_of(argument role, const known_function& row) {
  using enum argument;
  if (is_one_of(role, {reads, writes, sets, format, outputs, updates, target, source}))
    return {{space::device, "device-address"}};
  if (is_one_of(role, {gpu_reads, gpu_writes, gpu_matrices, scalar, output, result}))
    return {{space::host, "host-address"}};
  if (is_one_of(role, {device_target, device_source}) ||
      (is_one_of(role, {cuda_target, cuda_source}) && row.has(direction))) {
    return {{space::host, "copy-direction"}};
  }
  const std::string wrong = "wrong-free";
  if (role == frees)
    return {{space::device, "device-address"}, {space::managed, wrong}, {space::pinned, wrong}};
  if (role == frees_device) return {{space::host, wrong}, {space::pinned, wrong}};
  if (role == frees_async) return {{space::host, wrong}, {space::managed, wrong}};
  if (role == frees_pinned)
    return {{space::host, wrong}, {space::device, wrong}, {space::managed, wrong}};
  return {};
}

std::vector<ir::operand> neutral_arguments(caller& from, const known_function& row) {
  std::vector<ir::operand> given(row.arguments.size());
  for (std::size_t i = 0; i < given.size(); ++i) {
    if (row.arguments[i] == argument::direction) given[i] = caller::number(3);
    if (row.arguments[i] == argument::handle)
      given[i] = from.received_from("curandCreateGenerator");
  }
  return given;
}

TEST_CASE("each known function refuses the memory that it cannot use, and no other") {
  for_each_argument_in_c([](const known_function& row, const std::string& name, std::size_t index) {
    const argument role = row.arguments[index];
    std::map<space, std::string> expected = misuses_of(role, row);
    if (expected.empty() && role != argument::_) return;
    for (const space in : {space::host, space::device, space::managed, space::pinned}) {
      CAPTURE(in);
      caller from;
      std::vector<ir::operand> given = neutral_arguments(from, row);
      given[index] = from.memory_in(in);
      from.call(name, given);
      REQUIRE(from.failed_checks() == expected[in]);
    }
  });
}

TEST_CASE("each allocator gives memory of its kind") {
  const std::map<argument, std::string> releasers{{argument::new_host, "free"},
                                                  {argument::new_device, "cudaFree"},
                                                  {argument::new_from_pool, "cudaFree"},
                                                  {argument::new_managed, "cudaFree"},
                                                  {argument::new_pinned, "cudaFreeHost"}};
  for_each_argument_in_c([&](const known_function& row, const std::string& name, std::size_t i) {
    if (!releasers.contains(row.arguments[i])) return;
    for (const std::string releaser : {"free", "cudaFree", "cudaFreeHost"}) {
      caller from;
      std::vector<ir::operand> given = neutral_arguments(from, row);
      const ir::operand pointer = from.variable();
      given[i] = caller::address_of(pointer);
      from.call(name, given);
      from.call(releaser, {pointer});
      REQUIRE(from.failed_checks().empty() == (releaser == releasers.at(row.arguments[i])));
    }
  });
}

TEST_CASE("a function is known by its whole name") {
  for (const char* name : {"cudaMalloc", "cudaMemcpy_ptds", "cuMemAlloc_v2", "cublasSdot_v2_64"})
    CHECK(find_known_function(name, side::host).row != nullptr);
  for (const char* name : {"cudaMallocWrapper", "my_malloc", "_Z10cudaMallocv", "_ZN4pool4freeEPv"})
    CHECK(find_known_function(name, side::host).row == nullptr);
  CHECK(expanded_names("a{,b}{c,d} e") == lines{"ac", "abc", "ad", "abd", "e"});
}

#ifdef HSTDEV_CUDA_HEADERS
using prototypes = std::map<std::string, lines, std::less<>>;

// `text` is preprocessed.
prototypes prototypes_in(std::string_view text) {
  prototypes found;
  for (std::size_t at = text.find('('); at != std::string_view::npos; at = text.find('(', at + 1)) {
    const std::string_view head = trim(text.substr(0, at));
    const std::string name(head.substr(head.find_last_of(" \n*") + 1));
    const known_callee callee = find_known_function(name, side::host);
    if (!callee.is_of_cuda) continue;
    const std::string_view list = text.substr(at + 1, group_size(text.substr(at)) - 2);
    const std::vector<std::string_view> parameters = split_at_commas(list);
    found.try_emplace(std::string(callee.name), parameters.begin(), parameters.end());
  }
  return found;
}

bool fits(argument role, std::string_view parameter) {
  using enum argument;
  const auto is = [&](std::string_view part) { return contains(parameter, part); };
  const auto is_named = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::any_of(names, [&](auto name) { return contains_word(parameter, name); });
  };
  const bool is_pointer = is("*") || is("[]") || is("CUdeviceptr");
  if (role == scalar)
    return is_pointer && is_named({"alpha", "beta", "c", "s", "param", "c_coeff", "s_coeff"});
  if (role == gpu_matrices) return is("[]");
  if (role == gpu_pitched) return is("cudaPitchedPtr");
  if (role == direction) return is("cudaMemcpyKind");
  if (role == bytes || role == symbol_offset) return is("size_t") && !is_pointer;
  if (role == mode) return is("PointerMode_t");
  if (role == handle) return is("Handle_t") || is("Generator_t") || is("Pool");
  if (role == descriptor) return is("VecDescr_t") || is("MatDescr_t");
  if (is_one_of(role, {gpu_writes, cuda_target, device_target, output, result, sets, writes}))
    return is_pointer && (!trim(parameter).starts_with("const") || is("**"));
  if (is_one_of(role, {cuda_source, device_source})) return is_pointer && !is("dst");
  return role == _ || (is_pointer && !is_named({"alpha", "beta"}));
}

TEST_CASE("the table agrees with the prototypes in CUDA's headers") {
  const prototypes declared = prototypes_in(read_file(HSTDEV_CUDA_HEADERS));
  for (const auto rows : {cuda_functions(), cuda_library_functions()}) {
    for_each_argument(rows, [&](const auto& row, const std::string& name, std::size_t index) {
      const auto found = declared.find(name);
      const bool exists = found != declared.end() && index < found->second.size();
      const std::string parameter = exists ? found->second[index] : "";
      CAPTURE(parameter);
      CHECK((exists && fits(row.arguments[index], parameter)));
    });
  }
}
#endif

}  // namespace hstdev::audit::tests
