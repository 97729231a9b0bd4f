join_sources(core_tests.cu ${core_tests} add.cu cases.cu check.cu)
join_sources(view_tests.cu ${view_tests} transform_device.cu)
join_sources(foreign_tests.cu foreign_code.cu thrust.cu)
add_catch2_program(cuda view_tests.cu core_tests.cu foreign_tests.cu)
find_package(Threads REQUIRED)
target_link_libraries(test_cuda PRIVATE Threads::Threads)

if(with_nvcc)
  # A program of its own, so that the others show that they need no flag.
  add_catch2_program(lambdas extended_lambdas.cu)
  target_compile_options(test_lambdas PRIVATE --extended-lambda)
  if(CMAKE_CUDA_HOST_COMPILER MATCHES clang)
    # The class that nvcc generates for a __host__ __device__ lambda triggers this warning.
    set_source_files_properties(extended_lambdas.cu PROPERTIES
                                COMPILE_OPTIONS -Xcompiler=-Wno-deprecated-copy)
  endif()
endif()

# It takes minutes to compile, so no preset's build waits for it.
if(with_nvcc)
  set(program ${CMAKE_CURRENT_BINARY_DIR}/thrust_algorithms)
  add_build_test(thrust_algorithms/build EXHAUSTIVE COMMAND ${cuda_command} -o ${program}
                 -I${PROJECT_SOURCE_DIR}/examples ${CMAKE_CURRENT_SOURCE_DIR}/thrust_algorithms.cu)
  if(NOT HSTDEV_REQUIRE_GPU)
    set(skip SKIP_RETURN_CODE 77)
  endif()
  add_command_test(thrust_algorithms/run EXHAUSTIVE COMMAND ${program}
                   PROPERTIES FIXTURES_REQUIRED thrust_algorithms/build ${skip})
endif()

find_package(OpenMP QUIET COMPONENTS CXX)
if(OpenMP_CXX_FOUND)
  add_catch2_program(openmp thrust_openmp.cpp)
  # The Thrust of CCCL 3.2 refers to the CUDA runtime even in plain C++.
  target_link_libraries(test_openmp PRIVATE OpenMP::OpenMP_CXX cudart_static ${CMAKE_DL_LIBS} rt)
  target_link_directories(test_openmp PRIVATE ${CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES})
  target_include_directories(test_openmp SYSTEM PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
else()
  add_skipped_test(openmp "the C++ compiler has no OpenMP")
endif()

find_package(Eigen3 3.4 CONFIG QUIET)
if(Eigen3_FOUND)
  add_catch2_program(eigen eigen.cu)
  target_link_libraries(test_eigen PRIVATE Eigen3::Eigen)
  target_compile_options(test_eigen PRIVATE $<$<CUDA_COMPILER_ID:NVIDIA>:--expt-relaxed-constexpr>)
else()
  add_skipped_test(eigen "Eigen 3.4 is not installed")
endif()

# With the GPUs hidden, a kernel's test is skipped and says why, or fails where one is required.
set(expected_0 "SKIPPED.*No GPU: .*cudaError.*test cases: 1 . 1 skipped")
set(expected_1 "FAILED.*No GPU: .*cudaError.*test cases: 1 . 1 failed")
foreach(required 0 1)
  add_test(NAME no_gpu/required_${required}
           COMMAND test_cuda "a device-only type passes in a kernel")
  set_tests_properties(no_gpu/required_${required} PROPERTIES
                       ENVIRONMENT "CUDA_VISIBLE_DEVICES=-1;HSTDEV_REQUIRE_GPU=${required}"
                       PASS_REGULAR_EXPRESSION "${expected_${required}}")
endforeach()
add_test(NAME no_gpu/transform_says_why COMMAND test_cuda [no_gpu])
set_tests_properties(no_gpu/transform_says_why PROPERTIES ENVIRONMENT CUDA_VISIBLE_DEVICES=-1)

# CTest prints no output of a skipped test, so the reason comes once, before them all.
hstdev_add_program(which_gpu which_gpu.cu)
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/CTestCustom.cmake
     CONTENT "set(CTEST_CUSTOM_PRE_TEST [[\"$<TARGET_FILE:which_gpu>\"]])\n"
     CONDITION $<NOT:$<BOOL:${HSTDEV_EXHAUSTIVE_TESTS}>>)

# Not by FindCUDAToolkit, which in CMake 3.25.0 fails on CUDA 13.
list(GET CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES 0 toolkit_include)
find_library(HSTDEV_NVRTC nvrtc HINTS ${toolkit_include}/../lib NO_DEFAULT_PATH)
if(HSTDEV_NVRTC)
  add_catch2_program(nvrtc nvrtc.cpp)
  target_link_libraries(test_nvrtc PRIVATE ${HSTDEV_NVRTC})
  target_include_directories(test_nvrtc SYSTEM PRIVATE ${toolkit_include})
  target_compile_definitions(test_nvrtc PRIVATE HSTDEV_INCLUDE_DIR="${PROJECT_SOURCE_DIR}/include"
                                                CCCL_INCLUDE_DIR="${HSTDEV_CCCL_INCLUDE_DIR}")
else()
  add_skipped_test(nvrtc "this toolkit has no NVRTC")
endif()

if(HSTDEV_REQUIRE_GPU)
  find_program(HSTDEV_COMPUTE_SANITIZER compute-sanitizer
               HINTS ${CMAKE_CUDA_COMPILER_TOOLKIT_ROOT}/bin)
endif()
# Only tiles use shared memory, and racecheck is too slow for the tests with billions of elements.
set(racecheck_tests "transform matches a loop*")
foreach(tool memcheck initcheck racecheck)
  if(HSTDEV_COMPUTE_SANITIZER)
    # Some tests provoke API errors on purpose.
    add_test(NAME sanitizer/${tool} COMMAND ${HSTDEV_COMPUTE_SANITIZER} --tool ${tool}
             --report-api-errors no --error-exitcode 1 $<TARGET_FILE:test_cuda> ${${tool}_tests})
    set_tests_properties(sanitizer/${tool} PROPERTIES ENVIRONMENT HSTDEV_REQUIRE_GPU=1)
  elseif(HSTDEV_REQUIRE_GPU)
    add_skipped_test(sanitizer/${tool} "compute-sanitizer is not installed")
  else()
    add_skipped_test(sanitizer/${tool} "No GPU: it runs under HSTDEV_REQUIRE_GPU")
  endif()
endforeach()
