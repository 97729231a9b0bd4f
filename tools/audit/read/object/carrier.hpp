// An object as the carrier of dossiers.

#ifndef HSTDEV_AUDIT_READ_OBJECT_CARRIER_HPP
#define HSTDEV_AUDIT_READ_OBJECT_CARRIER_HPP

#include <filesystem>
#include <string_view>
#include <vector>

#include "model/dossier.hpp"
#include "util/elf.hpp"

namespace hstdev::audit {

// None if the audit has not made the object. Throws `unreadable` if another version has.
std::vector<dossier> dossiers_of(const elf_object& object);

// None in either case.
std::vector<dossier> current_dossiers_of(const elf_object& object);

bool has_dossiers(const elf_object& object);

// Of the sources that it was made from: several after a partial link, as by `ld -r`.
std::size_t count_sources(const elf_object& object);

// Those of them that were CUDA. What a device link gives has no source.
std::size_t count_cuda_sources(const elf_object& object);
bool is_cuda_file_symbol(const elf_symbol& each);
bool is_from_device_link(const elf_object& object);

// PTX, a cubin and clang's bitcode cannot.
bool can_carry(const std::filesystem::path& file);
void attach(const std::vector<dossier>& files, const std::filesystem::path& object);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_READ_OBJECT_CARRIER_HPP
