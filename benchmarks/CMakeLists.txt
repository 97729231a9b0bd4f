if(NOT CMAKE_CUDA_COMPILER_ID STREQUAL "NVIDIA" OR CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 12.9)
  message(FATAL_ERROR "The benchmarks need nvcc 12.9 or later, for cub::DeviceTransform")
endif()
find_package(CUDAToolkit REQUIRED)
find_package(Python3 3.10 REQUIRED)

foreach(name gpu_add gpu_thrust gpu_transform)
  hstdev_add_program(${name} ${name}.cu)
endforeach()
target_include_directories(gpu_thrust PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(gpu_transform PRIVATE CUDA::cublas)
hstdev_add_program(cpu_add cpu_add.cpp)
# Otherwise where the linker happens to put two equal loops decides which one is faster.
target_compile_options(cpu_add PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-falign-loops=64>)

add_custom_target(benchmarks USES_TERMINAL
  COMMAND gpu_add
  COMMAND gpu_transform
  COMMAND gpu_thrust
  COMMAND cpu_add
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/compile_time.py ${CMAKE_CUDA_COMPILER}
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/audit_time.py ${audit_program}
          ${CMAKE_CUDA_COMPILER})
add_dependencies(benchmarks hstdev-audit)
