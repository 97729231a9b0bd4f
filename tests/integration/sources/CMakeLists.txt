# Rules for the project's own files.
set(root ${PROJECT_SOURCE_DIR})
foreach(rule audit_layers checks layers line_markers links snippets stated_limits rules_can_fail)
  add_script_test(sources/${rule} ${rule}.cmake root)
endforeach()

find_package(Python3 3.9 QUIET)
if(Python3_FOUND)
  add_script_test(sources/skips skips.cmake root Python3_EXECUTABLE)
else()
  add_skipped_test(sources/skips "Python is not installed")
endif()
