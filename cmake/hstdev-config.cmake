if(NOT TARGET hstdev::hstdev)
  include("${CMAKE_CURRENT_LIST_DIR}/hstdev-targets.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/hstdev-cxx20.cmake")
  _hstdev_require_cxx20(hstdev::hstdev)
endif()

set_property(GLOBAL PROPERTY _HSTDEV_AUDIT_SOURCES "${CMAKE_CURRENT_LIST_DIR}/audit")
include("${CMAKE_CURRENT_LIST_DIR}/hstdev-audit.cmake")
