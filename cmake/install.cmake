# Installs the headers, with files for CMake and pkg-config, in a tree that can be moved. It holds
# the audit's sources. With the program too, CPack makes an archive of it.

include(CMakePackageConfigHelpers)

# In a system header nvcc hides its warnings, and under MSVC our own checks too.
set_target_properties(hstdev hstdev_tags PROPERTIES EXPORT_NO_SYSTEM ON)

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/hstdev)
write_basic_package_version_file(hstdev-config-version.cmake
                                 COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
set(has_audit 0)
if(HSTDEV_BUILD_AUDIT)
  set(has_audit 1)
endif()
configure_package_config_file(cmake/hstdev-config.cmake.in hstdev-config.cmake
                              INSTALL_DESTINATION ${package_dir} PATH_VARS CMAKE_INSTALL_BINDIR
                              NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)

file(RELATIVE_PATH headers_from_pc_file ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/hstdev.pc.in hstdev.pc @ONLY)

install(DIRECTORY include/hstdev TYPE INCLUDE)
install(DIRECTORY share/hstdev TYPE DATA)
install(TARGETS hstdev hstdev_tags EXPORT hstdev-targets)
install(EXPORT hstdev-targets NAMESPACE hstdev:: DESTINATION ${package_dir})
install(DIRECTORY tools/audit DESTINATION ${package_dir})
install(DIRECTORY cmake/ DESTINATION ${package_dir} FILES_MATCHING PATTERN "hstdev-*.cmake")
install(FILES ${PROJECT_BINARY_DIR}/hstdev-config.cmake ${PROJECT_BINARY_DIR}/hstdev-config-version.cmake
        DESTINATION ${package_dir})
install(FILES ${PROJECT_BINARY_DIR}/hstdev.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)
install(FILES LICENSE TYPE DOC)

if(PROJECT_IS_TOP_LEVEL AND HSTDEV_BUILD_AUDIT)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_SYSTEM_NAME ${CMAKE_HOST_SYSTEM_NAME}-${CMAKE_HOST_SYSTEM_PROCESSOR})
  set(CPACK_SOURCE_IGNORE_FILES /[.]git/ ${PROJECT_SOURCE_DIR}/build/)
  include(CPack)
endif()
