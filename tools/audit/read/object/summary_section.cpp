#include "read/object/summary_section.hpp"

#include "util/files.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

constexpr std::string_view summary_section = ".hstdev.audit";

}  // namespace

std::vector<unit_summary> summaries_of(const elf_object& object) {
  const elf_section* section = object.find(summary_section);
  return summaries_in(section == nullptr ? "" : section->bytes);
}

std::vector<unit_summary> current_summaries_of(const elf_object& object) {
  try {
    return summaries_of(object);
  } catch (const unreadable&) {
    return {};
  }
}

bool is_from_device_link(const elf_object& object) {
  return std::ranges::any_of(object.symbols(), [](const elf_symbol& each) {
    return each.is_defined && contains(each.name, "__cudaPrelinkedFatbins");
  });
}

bool is_cuda_file_symbol(const elf_symbol& each) {
  return each.kind == STT_FILE && each.name.ends_with(".cudafe1.cpp");
}

bool has_summaries(const elf_object& object) { return object.find(summary_section) != nullptr; }

std::size_t count_sources(const elf_object& object) {
  return static_cast<std::size_t>(std::ranges::count_if(
      object.symbols(),
      [](const elf_symbol& each) { return each.kind == STT_FILE && !each.name.empty(); }));
}

std::size_t count_cuda_sources(const elf_object& object) {
  if (object.find(".nvFatBinSegment") == nullptr) return 0;
  const auto named = std::ranges::count_if(object.symbols(), is_cuda_file_symbol);
  // Those names go when an object is stripped, and clang gives others.
  if (named == 0) return is_from_device_link(object) ? 0 : 1;
  return static_cast<std::size_t>(named);
}

bool can_hold_summary(const std::filesystem::path& file) {
  if (!is_plain_file(file)) return false;
  const mapped_file object(file);
  return is_elf_object(object.bytes()) && elf_object(object.bytes()).machine() != EM_CUDA;
}

// It must not be changed in place: a compiler cache may hold another link to it.
void attach(const std::vector<unit_summary>& files, const std::filesystem::path& object) {
  const mapped_file old(object);
  replace_file(object,
               elf_object(old.bytes()).with_excluded_section(summary_section, text_of(files)));
}

}  // namespace hstdev::audit
