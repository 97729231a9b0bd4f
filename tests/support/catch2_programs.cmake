# add_catch2_program(<prefix> <source>... [EXHAUSTIVE])
# A Catch2 program whose cases become tests named `<prefix>/<case>`.
function(add_catch2_program prefix)
  cmake_parse_arguments(PARSE_ARGV 1 program EXHAUSTIVE "" "")
  hstdev_add_program(test_${prefix} ${program_UNPARSED_ARGUMENTS})
  if(program_EXHAUSTIVE)
    add_dependencies(exhaustive_programs test_${prefix})
    set(label LABELS exhaustive)
  endif()
  target_include_directories(test_${prefix} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(test_${prefix} PRIVATE Catch2::Catch2WithMain)
  # Catch2's exit code for a skip, 4, is also its code for four failures, so read its summary.
  catch_discover_tests(test_${prefix} TEST_PREFIX ${prefix}/ PROPERTIES ${label}
    SKIP_REGULAR_EXPRESSION "test cases: 1 . 1 skipped"
    ENVIRONMENT HSTDEV_REQUIRE_GPU=$<BOOL:${HSTDEV_REQUIRE_GPU}>)
endfunction()

# Writes the source `name`, which includes the files in ARGN. Most of a test's compile time goes to
# the headers that all of them share, and CMake's own unity builds take CUDA only from 3.31 on.
function(join_sources name)
  set(text "")
  foreach(source IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH source)
    string(APPEND text "#include \"${source}\"  // NOLINT(bugprone-suspicious-include)\n")
  endforeach()
  file(CONFIGURE OUTPUT ${name} CONTENT "${text}" @ONLY)
endfunction()
