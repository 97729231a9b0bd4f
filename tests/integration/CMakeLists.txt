# hstdev among other headers, objects and projects.
set(CMAKE_DIRECTORY_LABELS integration)

add_subdirectory(headers)
add_subdirectory(package)
add_subdirectory(sources)
add_subdirectory(tools)
if(HSTDEV_WITH_CUDA)
  add_subdirectory(link)
  add_subdirectory(zero_overhead)
endif()
