/// @file
/// The core of hstdev, for any C++20 compiler. It needs no CUDA toolkit and builds fast.

#ifndef HSTDEV_CORE_HPP
#define HSTDEV_CORE_HPP

// From the bottom up, so that no error is buried under a chain of includes.
// clang-format off
#include <hstdev/detail/config.hpp>
#include <hstdev/detail/stl.hpp>
#include <hstdev/version.hpp>
#include <hstdev/tags.hpp>
#include <hstdev/hdc.hpp>
#include <hstdev/dispatch.hpp>
#include <hstdev/guard.hpp>
#include <hstdev/invoke.hpp>
#include <hstdev/with_hdc.hpp>
#include <hstdev/array.hpp>
// clang-format on

#endif  // HSTDEV_CORE_HPP
