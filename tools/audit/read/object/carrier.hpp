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

// Whether nvcc has compiled it from a CUDA source. What a device link gives has no source.
bool is_from_cuda_source(const elf_object& object);
bool is_from_device_link(const elf_object& object);

// PTX, a cubin and clang's bitcode cannot.
bool can_carry(const std::filesystem::path& file);
void attach(const std::vector<dossier>& files, const std::filesystem::path& object);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_READ_OBJECT_CARRIER_HPP
