# Rules for the project's own files.
set(root ${PROJECT_SOURCE_DIR})
foreach(rule audit_layers checks layers line_markers snippets)
  add_script_test(sources/${rule} ${rule}.cmake root)
endforeach()
