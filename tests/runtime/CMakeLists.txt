# What programs do when they run.
set(CMAKE_DIRECTORY_LABELS runtime)

add_subdirectory(unit)
add_subdirectory(audit)
add_subdirectory(simulated_gpu)
if(HSTDEV_WITH_CUDA)
  add_subdirectory(gpu)
endif()
