# What programs do when they run.
set(CMAKE_DIRECTORY_LABELS runtime)

add_subdirectory(unit)
add_subdirectory(simulated_gpu)
if(HSTDEV_WITH_CUDA)
  add_subdirectory(gpu)
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_subdirectory(fake_runtime)
  else()
    add_skipped_test(fake_runtime "it needs a linker with --wrap")
  endif()
endif()
