// The section of an object that holds its summaries.

#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "model/unit_summary.hpp"
#include "util/elf.hpp"

namespace hstdev::audit {

// None if the audit has not made the object. Throws `unreadable` if another version has.
std::vector<unit_summary> summaries_of(const elf_object& object);

// The same, but none if another version has made the object.
std::vector<unit_summary> current_summaries_of(const elf_object& object);

bool has_summaries(const elf_object& object);

// The number of sources that it was made from: several after a partial link, as by `ld -r`.
std::size_t count_sources(const elf_object& object);

// How many of them were CUDA. The result of a device link has none.
std::size_t count_cuda_sources(const elf_object& object);
bool is_cuda_file_symbol(const elf_symbol& each);
bool is_from_device_link(const elf_object& object);

// Whether the file is a host object. PTX, a cubin and clang's bitcode have no room for a summary.
bool can_hold_summary(const std::filesystem::path& file);
void attach(const std::vector<unit_summary>& files, const std::filesystem::path& object);

}  // namespace hstdev::audit
