# Brings hstdev into a consumer in the WAY given.

get_property(languages_before GLOBAL PROPERTY ENABLED_LANGUAGES)

if(WAY STREQUAL "add_subdirectory")
  add_subdirectory(${SOURCE} hstdev)
elseif(WAY STREQUAL "fetch_content")
  include(FetchContent)
  FetchContent_Declare(hstdev GIT_REPOSITORY file://${SOURCE} GIT_TAG main)
  FetchContent_MakeAvailable(hstdev)
else()
  foreach(release 0.1 0.2 0.3 0.4)
    find_package(hstdev ${release} CONFIG REQUIRED)
  endforeach()
endif()

get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
list(REMOVE_ITEM languages NONE ${languages_before})
if(languages OR HSTDEV_BUILD_TESTS OR HSTDEV_BUILD_EXAMPLES)
  message(FATAL_ERROR "hstdev brought a language, its tests or its examples into a consumer's build")
endif()
