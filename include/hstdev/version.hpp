/// @file
/// The library's version. CMake reads it from here.

#ifndef HSTDEV_VERSION_HPP
#define HSTDEV_VERSION_HPP

/// @addtogroup version
/// @{

/// The first part of the version; see #HSTDEV_VERSION.
#define HSTDEV_VERSION_MAJOR 0
/// The second part of the version; see #HSTDEV_VERSION.
#define HSTDEV_VERSION_MINOR 4
/// The third part of the version; see #HSTDEV_VERSION.
#define HSTDEV_VERSION_PATCH 0

/// The version as one number for `#if`: 1.2.3 is 10203.
/// ```cpp
/// static_assert(HSTDEV_VERSION >= 200, "this program needs hstdev 0.2.0");
/// std::printf("%d.%d.%d\n", HSTDEV_VERSION_MAJOR, HSTDEV_VERSION_MINOR, HSTDEV_VERSION_PATCH);
/// ```
#define HSTDEV_VERSION \
  (HSTDEV_VERSION_MAJOR * 10000 + HSTDEV_VERSION_MINOR * 100 + HSTDEV_VERSION_PATCH)

/// @}

#endif  // HSTDEV_VERSION_HPP
