# The audit's parts on files written here, under the sanitizers. They need no nvcc.
if(NOT HSTDEV_EXHAUSTIVE_TESTS)
  return()
elseif(NOT CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" OR NOT UNIX)
  add_skipped_test(audit_parts "the audit needs POSIX, and GCC or clang" EXHAUSTIVE)
  return()
endif()

file(GLOB_RECURSE parts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tools/audit/*.cpp)
list(FILTER parts EXCLUDE REGEX "/main.cpp$")
join_sources(parts.cpp ${parts} comments.cpp device_reader.cpp gcc_dump.cpp layouts.cpp
             llvm_module.cpp names.cpp nvcc_output.cpp objects.cpp pass_dependence.cpp plan.cpp
             properties.cpp report.cpp)
add_catch2_program(audit_parts parts.cpp EXHAUSTIVE)
target_include_directories(test_audit_parts PRIVATE ${PROJECT_SOURCE_DIR}/tools/audit)
find_package(Threads REQUIRED)
target_link_libraries(test_audit_parts PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
target_compile_definitions(test_audit_parts PRIVATE _GLIBCXX_ASSERTIONS HSTDEV_AUDIT_DIGEST="test")
target_compile_options(test_audit_parts PRIVATE -fsanitize=address)
target_link_options(test_audit_parts PRIVATE -fsanitize=address)
