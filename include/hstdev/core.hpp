/// @file
/// The core of hstdev, for any C++20 compiler. It needs no CUDA toolkit and builds fast.

#ifndef HSTDEV_CORE_HPP
#define HSTDEV_CORE_HPP

// First, so that the error for an older standard is not buried under a chain of includes.
#include <hstdev/detail/compiler.hpp>

#include <hstdev/array.hpp>
#include <hstdev/dispatch.hpp>
#include <hstdev/guard.hpp>
#include <hstdev/hdc.hpp>
#include <hstdev/tags.hpp>
#include <hstdev/version.hpp>
#include <hstdev/with_hdc.hpp>

#endif  // HSTDEV_CORE_HPP
