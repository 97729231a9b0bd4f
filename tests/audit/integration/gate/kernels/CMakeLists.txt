add_library(kernels STATIC old.cu twice.cu)
set_target_properties(kernels PROPERTIES CUDA_SEPARABLE_COMPILATION ON CUDA_RESOLVE_DEVICE_SYMBOLS ON)

add_library(never_built OBJECT EXCLUDE_FROM_ALL twice.cu)
