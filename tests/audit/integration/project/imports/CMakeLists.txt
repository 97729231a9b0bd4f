# The source comes from an imported target, which only this folder can see.
add_library(vendor_kernels INTERFACE IMPORTED)
target_sources(vendor_kernels INTERFACE ${PROJECT_SOURCE_DIR}/fault.cu)
add_library(imported STATIC)
target_link_libraries(imported PRIVATE vendor_kernels)
