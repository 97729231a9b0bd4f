# What builds, what does not, and what the compiler says.
set(CMAKE_DIRECTORY_LABELS diagnostics)

add_subdirectory(mistakes)
if(HSTDEV_WITH_CUDA)
  add_subdirectory(combinations)
  add_subdirectory(verdicts)
endif()
if(with_nvcc)
  add_subdirectory(migration)
  add_subdirectory(toolkit)
endif()
