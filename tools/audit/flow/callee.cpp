#include "flow/callee.hpp"

#include <dlfcn.h>

#include <unordered_map>

#include "model/names.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

const std::unordered_map<std::string_view, meaning> meanings{
    {"malloc", meaning::allocates},
    {"calloc", meaning::allocates},
    {"realloc", meaning::allocates},
    {"aligned_alloc", meaning::allocates},
    {"memalign", meaning::allocates},
    {"strdup", meaning::allocates},
    {"alloca", meaning::allocates},
    {"alloca_with_align", meaning::allocates},
    {"new", meaning::allocates},
    {"posix_memalign", meaning::allocates_into},
    {"free", meaning::frees},
    {"delete", meaning::frees},
    {"memcpy", meaning::copies},
    {"memmove", meaning::copies},
    {"memset", meaning::fills},
    {"fread", meaning::fills},
    {"qsort", meaning::fills},
    {"fwrite", meaning::reads},
    {"strlen", meaning::reads},
    {"memchr", meaning::reads},
    {"puts", meaning::reads},
    {"memcmp", meaning::compares},
    {"strcmp", meaning::compares},
    {"expect", meaning::returns_argument},
    {"assume_aligned", meaning::returns_argument},

    {"cudaMalloc", meaning::allocates_on_device},
    {"cudaMallocAsync", meaning::allocates_on_device},
    {"cudaMallocPitch", meaning::allocates_on_device},
    {"cuMemAlloc", meaning::allocates_on_device},
    {"cuMemAllocAsync", meaning::allocates_on_device},
    {"cuMemAllocPitch", meaning::allocates_on_device},
    {"cudaMallocManaged", meaning::allocates_shared},
    {"cudaMallocHost", meaning::allocates_shared},
    {"cudaHostAlloc", meaning::allocates_shared},
    {"cuMemAllocManaged", meaning::allocates_shared},
    {"cuMemAllocHost", meaning::allocates_shared},
    {"cuMemHostAlloc", meaning::allocates_shared},
    {"cudaFree", meaning::leaves_memory},
    {"cudaFreeAsync", meaning::leaves_memory},
    {"cudaFreeHost", meaning::leaves_memory},
    {"cudaHostRegister", meaning::pins},
    {"cuMemHostRegister", meaning::pins},
    {"cudaMemcpy", meaning::transfers},
    {"cudaMemcpyAsync", meaning::transfers},
    {"cudaMemcpyToSymbol", meaning::copies_to_symbol},
    {"cudaMemcpyToSymbolAsync", meaning::copies_to_symbol},
    {"cudaMemcpyFromSymbol", meaning::copies_from_symbol},
    {"cudaMemcpyFromSymbolAsync", meaning::copies_from_symbol},
    {"cudaGetSymbolAddress", meaning::finds_symbol},
    {"cudaGetSymbolSize", meaning::measures_symbol},
    {"cudaLaunchKernel", meaning::launches},
    {"cudaLaunchKernelExC", meaning::launches},
    {"cudaLaunchCooperativeKernel", meaning::launches}};

// Without what a compiler, a fortified C library or a version of CUDA's interface has added.
std::string_view plain_name(std::string_view name) {
  if (starts_with_one_of(name, {"_Znwm", "_Znam"}) && !name.ends_with("Pv")) return "new";
  if (starts_with_one_of(name, {"_ZdlPv", "_ZdaPv"})) return "delete";
  skip(name, "__builtin_");
  if (name.ends_with("_chk")) return before(after_prefix(name, "__"), "_chk");
  return name.starts_with("cu") ? before(name, "_") : name;
}

bool is_in_cuda(std::string_view name) {
  skip(name, "__");
  return (skip(name, "cuda") || skip(name, "cu")) && !name.empty() && name.front() >= 'A' &&
         name.front() <= 'Z';
}

meaning meaning_in_cuda(std::string_view name) {
  for (const std::string_view part : {"PointerGet", "HostGet", "MemAdvise", "MemPrefetch"}) {
    if (contains(name, part)) return meaning::locates;
  }
  return starts_with_one_of(name, {"cudaMemcpy", "cudaMemset"}) ? meaning::transfers_in_parts
                                                                : meaning::runtime;
}

// The audit has the C library loaded as well, and so needs no list of its functions.
bool is_in_c_library(const std::string& name) {
  return starts_with_one_of(name, {"__", "llvm."}) ||
         ::dlsym(RTLD_DEFAULT, name.c_str()) != nullptr;
}

bool gives_elements(const std::string& mangled) {
  if (!contains(mangled, "6vectorI") && !contains(mangled, "12basic_stringI")) return false;
  const std::string arguments = template_arguments_in_full(mangled);
  const std::string allocator = ", std::allocator<";
  const std::string element(before(before(arguments, ", std::char_traits<"), allocator));
  return is_one_of(owner_name(mangled), {"vector", "basic_string"}) && element != "bool" &&
         arguments.ends_with(allocator + element + '>') &&
         is_one_of(unqualified_name(mangled), {"data", "c_str", "begin", "end", "cbegin", "cend",
                                               "front", "back", "at", "operator[]"});
}

// Many projects have a namespace cuda of their own.
bool is_standard(const symbol& callee) {
  const std::string_view scope = outermost_name(callee.name);
  if (scope != "cuda")
    return is_one_of(scope, {"std", "__gnu_cxx", "thrust", "cub", "cooperative_groups", "hstdev"});
  return std::ranges::none_of(callee.references,
                              [](const reference& to) { return to.where.is_own(); });
}

meaning meaning_on_device(const symbol& callee) {
  if (!callee.body.blocks.empty()) return meaning::body;
  if (is_one_of(callee.name, {"memcpy", "memmove"})) return meaning::copies;
  if (callee.name.starts_with("__") && contains(callee.name, "Atomic")) return meaning::touches;
  if (contains(callee.name, "cvta_generic_to_global")) return meaning::returns_argument;
  // What loads and stores the fragments of the tensor cores.
  if (contains(callee.name, "mma_") && contains(callee.name, "_ld_")) return meaning::copies;
  if (contains(callee.name, "mma_") && contains(callee.name, "_st_")) return meaning::fills;
  return callee.name.starts_with("_Z") ? meaning::foreign : meaning::library;
}

meaning meaning_on_host(const symbol& callee, const callee_facts& facts) {
  const auto listed = meanings.find(facts.name);
  // A fortified C library defines these inline. A program may also replace malloc or new.
  const bool is_listed =
      listed != meanings.end() && (callee.body.blocks.empty() || facts.name.starts_with("mem"));
  if (is_listed) return listed->second;
  if (outermost_name(callee.name).starts_with("__device_stub_")) return meaning::launches_stub;
  if (facts.is_standard && gives_elements(callee.name)) return meaning::gives_elements;
  if (!callee.body.blocks.empty()) return meaning::body;
  if (is_in_cuda(callee.name)) return meaning_in_cuda(facts.name);
  return outermost_name(callee.name) == "std" || is_in_c_library(callee.name) ? meaning::library
                                                                              : meaning::foreign;
}

}  // namespace

callee_facts facts_about(const symbol& callee) {
  callee_facts facts{meaning::foreign, plain_name(callee.name), is_standard(callee), {}};
  if (callee.runs_on == side::device) {
    facts.means = meaning_on_device(callee);
    return facts;
  }
  facts.means = meaning_on_host(callee, facts);
  // All their other members are const.
  if (callee.name.starts_with("_ZN6hstdev9host_viewI")) facts.view_of = side::host;
  if (callee.name.starts_with("_ZN6hstdev11device_viewI")) facts.view_of = side::device;
  return facts;
}

}  // namespace hstdev::audit
