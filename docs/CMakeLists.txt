find_package(Doxygen 1.9.4 REQUIRED)
set(site ${PROJECT_SOURCE_DIR}/build/html)
add_custom_target(docs COMMAND Doxygen::doxygen WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
                  COMMENT "Generating ${site}/index.html")

find_file(HSTDEV_DOCS_THEME doxygen-awesome.css PATH_SUFFIXES share/doxygen-awesome-css)
if(HSTDEV_DOCS_THEME)
  add_custom_command(TARGET docs POST_BUILD
                     COMMAND ${CMAKE_COMMAND} -E copy ${HSTDEV_DOCS_THEME} ${site})
endif()
