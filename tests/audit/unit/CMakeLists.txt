# The audit's parts on files written here, under the sanitizers. They need no nvcc.
if(NOT HSTDEV_EXHAUSTIVE_TESTS)
  return()
elseif(NOT CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" OR NOT UNIX)
  add_skipped_test(audit_parts "the audit needs POSIX, and GCC or clang" EXHAUSTIVE)
  return()
endif()

file(GLOB_RECURSE parts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tools/audit/*.cpp)
list(FILTER parts EXCLUDE REGEX "/main.cpp$")
join_sources(parts.cpp ${parts} comments.cpp device_reader.cpp gcc_dump.cpp
             known_functions.cpp layouts.cpp llvm_module.cpp names.cpp nvcc_output.cpp objects.cpp
             pass_dependence.cpp places.cpp plan.cpp points_to.cpp properties.cpp report.cpp)
add_catch2_program(audit_parts parts.cpp EXHAUSTIVE)
target_include_directories(test_audit_parts PRIVATE ${PROJECT_SOURCE_DIR}/tools/audit)
find_package(Threads REQUIRED)
target_link_libraries(test_audit_parts PRIVATE Threads::Threads)
target_compile_definitions(test_audit_parts PRIVATE _GLIBCXX_ASSERTIONS HSTDEV_AUDIT_DIGEST="test")
target_compile_options(test_audit_parts PRIVATE -fsanitize=address)
target_link_options(test_audit_parts PRIVATE -fsanitize=address)

if(why_no_cuda_libraries)
  add_skipped_test(audit_parts/prototypes "${why_no_cuda_libraries}" EXHAUSTIVE)
else()
  set(headers cuda.h cuda_runtime_api.h cublas_v2.h cufftXt.h curand.h cusparse.h)
  set(folders ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES} ${HSTDEV_CUDA_LIBRARIES_INCLUDE_DIR})
  list(TRANSFORM headers PREPEND --include=)
  list(TRANSFORM folders PREPEND -I)
  set(prototypes ${CMAKE_CURRENT_BINARY_DIR}/cuda_headers.ii)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -E -P ${folders} ${headers} -x c++ /dev/null
                  OUTPUT_FILE ${prototypes} COMMAND_ERROR_IS_FATAL ANY)
  target_compile_definitions(test_audit_parts PRIVATE HSTDEV_CUDA_HEADERS="${prototypes}")
endif()
