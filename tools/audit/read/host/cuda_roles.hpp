// Finds what nvcc has put into the host's code: stand-ins, the stubs of kernels, and shadows.

#ifndef HSTDEV_AUDIT_READ_HOST_CUDA_ROLES_HPP
#define HSTDEV_AUDIT_READ_HOST_CUDA_ROLES_HPP

#include <string_view>

#include "model/symbol.hpp"

namespace hstdev::audit {

// `source` is the .cudafe1.cpp file. Throws unless its stand-ins have the form that is known.
void require_known_stand_ins(std::string_view source);

// Gives the symbols of `host`, fresh from either reader, their references and their roles.
void find_cuda_roles(side_code& host);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_READ_HOST_CUDA_ROLES_HPP
