# hstdev-audit.
set(CMAKE_DIRECTORY_LABELS audit)

add_subdirectory(unit)
if(with_nvcc)
  add_subdirectory(diagnostics)
endif()
if(HSTDEV_WITH_CUDA)
  add_subdirectory(integration)
endif()
