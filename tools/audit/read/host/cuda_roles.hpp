// Finds what nvcc has put into the host's code: host stubs, the stubs of kernels, and shadows.

#pragma once

#include <string_view>

#include "model/symbol.hpp"

namespace hstdev::audit {

// `source` is the .cudafe1.cpp file. Throws unless its host stubs have the form that is known.
void require_known_host_stubs(std::string_view source);

// Gives the symbols of `host`, fresh from either reader, their references and their roles.
void find_cuda_roles(side_code& host);

}  // namespace hstdev::audit
