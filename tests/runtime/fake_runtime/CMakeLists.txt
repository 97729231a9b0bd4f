# transform against a fake CUDA runtime, which plays machines that the tests do not have.
add_catch2_program(fake_runtime transform.cu per_thread.cu runtime.cpp)
target_include_directories(test_fake_runtime SYSTEM PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
# What nvcc's --default-stream per-thread defines.
set_source_files_properties(per_thread.cu PROPERTIES
                            COMPILE_DEFINITIONS CUDA_API_PER_THREAD_DEFAULT_STREAM=1)

set(replaced cudaDeviceGetAttribute cudaGetDevice cudaPointerGetAttributes)
foreach(function cudaLaunchKernel cudaStreamIsCapturing cudaStreamSynchronize)
  list(APPEND replaced ${function} ${function}_ptsz)
endforeach()
list(TRANSFORM replaced PREPEND LINKER:--wrap=)
target_link_options(test_fake_runtime PRIVATE ${replaced})
