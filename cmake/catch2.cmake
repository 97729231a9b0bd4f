# Finds Catch2 3, or installs conda-forge's package of it into the build folder.

set(catch2_prefix ${PROJECT_BINARY_DIR}/catch2)
find_package(Catch2 3.3 CONFIG QUIET PATHS ${catch2_prefix})

if(NOT Catch2_FOUND)
  find_program(HSTDEV_CONDA NAMES micromamba mamba conda)
  if(NOT HSTDEV_CONDA)
    message(FATAL_ERROR
      "The tests need Catch2 3.3 or later. Install the package 'catch2' (conda-forge, vcpkg, "
      "Homebrew, or libcatch2-dev from Debian 13 and Ubuntu 24.04 on) and name its prefix in "
      "CMAKE_PREFIX_PATH, or put micromamba, mamba or conda on PATH.")
  endif()
  # Later builds of the package crash at start, or need a newer libstdc++ than GCC 12's.
  message(STATUS "Installing Catch2 with ${HSTDEV_CONDA}")
  execute_process(COMMAND ${HSTDEV_CONDA} create --yes --quiet --prefix ${catch2_prefix}
                          --override-channels --channel conda-forge --no-deps catch2=3.6.0
                  COMMAND_ERROR_IS_FATAL ANY)
  find_package(Catch2 3.3 CONFIG REQUIRED PATHS ${catch2_prefix})
endif()

include(${Catch2_DIR}/Catch.cmake)

if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 22)
  # Catch2's macros need __COUNTER__. Our headers meet this warning in every program without it.
  target_compile_options(Catch2::Catch2WithMain INTERFACE -Wno-c2y-extensions)
endif()
