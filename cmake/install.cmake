# Installs the headers and a CMake package that can be moved. It holds the audit's sources.

include(CMakePackageConfigHelpers)

# In a system header nvcc hides its warnings, and under MSVC our own checks too.
set_target_properties(hstdev PROPERTIES EXPORT_NO_SYSTEM ON)

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/hstdev)
write_basic_package_version_file(hstdev-config-version.cmake
                                 COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)

install(DIRECTORY include/hstdev TYPE INCLUDE)
install(TARGETS hstdev EXPORT hstdev-targets)
install(EXPORT hstdev-targets NAMESPACE hstdev:: DESTINATION ${package_dir})
install(DIRECTORY tools/audit DESTINATION ${package_dir})
install(DIRECTORY cmake/ DESTINATION ${package_dir} FILES_MATCHING PATTERN "hstdev-*.cmake")
install(FILES ${PROJECT_BINARY_DIR}/hstdev-config-version.cmake DESTINATION ${package_dir})
install(FILES LICENSE TYPE DOC)
