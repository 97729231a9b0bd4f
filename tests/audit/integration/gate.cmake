# A team's way to a required check, on a copy of the project in gate/.
include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

file(COPY ${CMAKE_CURRENT_LIST_DIR}/gate/ DESTINATION "my project")
file(COPY_FILE ${CMAKE_CURRENT_LIST_DIR}/project/fault.cu "my project/kernels/old.cu")
file(TOUCH "my project/audit.baseline")
file(MAKE_DIRECTORY "my project/.git")
file(REMOVE_RECURSE cache)
set(ENV{CCACHE_DIR} ${CMAKE_CURRENT_BINARY_DIR}/cache)
set(old_fault "old.cu:5: error: device code calls host function 'on_host")

function(expect_compiles count)
  execute_process(COMMAND ccache --print-stats OUTPUT_VARIABLE statistics COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND ccache --zero-stats OUTPUT_QUIET)
  if(NOT statistics MATCHES "\ncache_miss\t${count}\n")
    message(FATAL_ERROR "There should have been ${count} misses of the cache:\n${statistics}")
  endif()
endfunction()

file(COPY_FILE ${audit_program} my-audit)
configure("my project" -DHSTDEV_AUDIT_EXECUTABLE=${CMAKE_CURRENT_BINARY_DIR}/my-audit)
# CMake's own trials of the compilers may have gone through it.
execute_process(COMMAND ccache --zero-stats OUTPUT_QUIET)
build(all FAILS ${old_fault})
execute_process(COMMAND ./my-audit --report "my build" --write-baseline "my project/audit.baseline"
                COMMAND_ERROR_IS_FATAL ANY)
build(all)
build(hstdev-report "host-call +0 +0 +1\n" "the pattern 'it's<gone>..\\*' matches nothing"
      "Judged: 3 files with 1 kernel\nNot judged: 0 files")
expect_compiles(3)

clean()
build(all)
expect_compiles(0)

edit("my project/kernels/twice.cu" "__host__ " "")
set(new_fault "main.cpp.*: error: host code calls device function 'twice")
build(all FAILS ${new_fault})
build(all FAILS ${new_fault})
build(hstdev-report FAILS ${new_fault})
file(READ "my build/hstdev-report.sarif" sarif)
if(NOT sarif MATCHES "\"uri\": \"kernels/twice.cu\"")
  message(FATAL_ERROR "The paths are not relative to the repository:\n${sarif}")
endif()
edit("my project/kernels/twice.cu" "__device__" "__host__ __device__")
build(all)

# The allocation is in a CUDA file of the library, and the use in the program's C++ file.
file(APPEND "my project/kernels/twice.cu" "int* make() { int* p; cudaMalloc(&p, 4); return p; }\n")
edit("my project/main.cpp" "return twice(0);" "int* make(); return *make();")
build(all FAILS "main.cpp:3: error: host code reads device memory" "twice.cu:2: note: the address comes")
edit("my project/main.cpp" "int* make(); return *make();" "return twice(0);")

# Another audit, whose objects the report would otherwise refuse.
file(GLOB_RECURSE object "my build/kernels/old.cu.o")
file(STRINGS "${object}" digest REGEX "hstdev-audit summaries ")
string(REGEX REPLACE ".* " "" digest "${digest}")
execute_process(COMMAND sed -i "s/${digest}/00000000000000000000000000000000/" my-audit
                COMMAND_ERROR_IS_FATAL ANY)
build(hstdev-report FAILS "error: cannot read .* another version")
build(all)
build(hstdev-report "Judged: 3 files")

file(WRITE "my project/audit.baseline" "")
build(all FAILS ${old_fault})
