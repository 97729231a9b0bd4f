# hstdev-audit.
set(CMAKE_DIRECTORY_LABELS audit)

find_path(HSTDEV_CUDA_LIBRARIES_INCLUDE_DIR cusparse.h HINTS ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
if(NOT CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  set(why_no_cuda_libraries "it needs nvcc 13 or later, for its headers")
elseif(NOT HSTDEV_CUDA_LIBRARIES_INCLUDE_DIR)
  set(why_no_cuda_libraries "cuBLAS and its kin are not installed")
endif()

add_subdirectory(unit)
if(with_nvcc)
  add_subdirectory(diagnostics)
endif()
if(HSTDEV_WITH_CUDA)
  add_subdirectory(integration)
endif()
