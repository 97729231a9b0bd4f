# These files are built here as plain C++, and in ../gpu as CUDA.
set(core_tests array.cpp array_elements.cpp constant.cpp dispatch.cpp guard.cpp guarded.cpp
               hdc.cpp invoke.cpp)
set(view_tests lookup.cpp toolkit_types.cpp transform.cpp transform_overlap.cpp
               transform_properties.cpp view.cpp view_ranges.cpp)

join_sources(core_tests.cpp ${core_tests})
add_catch2_program(cpp core_tests.cpp)
if(HSTDEV_CCCL_INCLUDE_DIR)
  join_sources(view_tests.cpp ${view_tests})
  target_sources(test_cpp PRIVATE view_tests.cpp)
else()
  add_skipped_test(cpp/views "there are no libcu++ headers; set HSTDEV_CCCL_INCLUDE_DIR")
endif()

foreach(tests core_tests view_tests)
  list(TRANSFORM ${tests} PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
  set(${tests} ${${tests}} PARENT_SCOPE)
endforeach()

# Through cmake -E env, which turns the abort into an exit code that CTest may ignore.
hstdev_add_program(index_past_the_end index_past_the_end.cpp)
add_test(NAME cpp/indexing_asserts_its_bound
         COMMAND ${CMAKE_COMMAND} -E env $<TARGET_FILE:index_past_the_end>)
set_tests_properties(cpp/indexing_asserts_its_bound PROPERTIES
                     PASS_REGULAR_EXPRESSION "index < size\\(\\)")
