# The threads of transform's kernel, run one by one on the CPU under the sanitizers.
if(NOT HSTDEV_CCCL_INCLUDE_DIR OR NOT CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  add_skipped_test(simulated_gpu "it needs libcu++'s headers, and GCC or clang")
  return()
endif()

add_catch2_program(simulated_gpu transform.cpp)
set(sanitizers -fsanitize=address,alignment,shift,bounds -fno-sanitize-recover=all)
# A pack is read through a type other than its elements'.
target_compile_options(test_simulated_gpu PRIVATE ${sanitizers} -fno-strict-aliasing)
target_link_options(test_simulated_gpu PRIVATE ${sanitizers})
