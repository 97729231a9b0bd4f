# These files are built here as plain C++, and in ../gpu as CUDA.
set(sources array.cpp dispatch.cpp guard.cpp hdc.cpp)
if(HSTDEV_CCCL_INCLUDE_DIR)
  list(APPEND sources toolkit_types.cpp transform.cpp transform_properties.cpp view.cpp)
else()
  add_skipped_test(cpp/views "there are no libcu++ headers; set HSTDEV_CCCL_INCLUDE_DIR")
endif()
add_catch2_program(cpp ${sources})

list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
set(unit_sources ${sources} PARENT_SCOPE)

# Through cmake -E env, which turns the abort into an exit code that CTest may ignore.
hstdev_add_program(index_past_the_end index_past_the_end.cpp)
add_test(NAME cpp/indexing_asserts_its_bound
         COMMAND ${CMAKE_COMMAND} -E env $<TARGET_FILE:index_past_the_end>)
set_tests_properties(cpp/indexing_asserts_its_bound PROPERTIES
                     PASS_REGULAR_EXPRESSION "index < size\\(\\)")
