enable_language(CUDA)
add_library(kernels OBJECT kernel.cu)
target_link_libraries(kernels PRIVATE hstdev::hstdev)
