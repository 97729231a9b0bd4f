# clang is exact already, so under it hstdev_audit neither builds the program nor sets a launcher.
include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

configure(${example})
if(NOT configure_output MATCHES "CMake Warning .* hstdev_audit.app. audits nothing")
  message(FATAL_ERROR "It did not warn that it audits nothing")
endif()
build(app)
if(EXISTS "my build/_hstdev_audit")
  message(FATAL_ERROR "The audit was built under clang")
endif()
