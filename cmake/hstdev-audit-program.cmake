# Where the program hstdev-audit comes from.

set(HSTDEV_AUDIT_EXECUTABLE "" CACHE FILEPATH "The hstdev-audit to use; if empty, one is built")

# Sets `identity` to a word that changes with the program. The project is then configured again.
function(_hstdev_find_audit result identity)
  get_property(program GLOBAL PROPERTY _HSTDEV_AUDIT_PROGRAM)
  get_property(digest GLOBAL PROPERTY _HSTDEV_AUDIT_IDENTITY)
  if(NOT program)
    if(NOT CMAKE_GENERATOR MATCHES "Makefiles|Ninja" OR CMAKE_HOST_WIN32)
      message(FATAL_ERROR "hstdev_audit needs Linux, and a Makefile or Ninja generator")
    endif()
    unset(program)
    if(HSTDEV_AUDIT_EXECUTABLE)
      find_program(program ${HSTDEV_AUDIT_EXECUTABLE} NO_CACHE NO_CMAKE_FIND_ROOT_PATH)
      if(NOT program)
        message(FATAL_ERROR "HSTDEV_AUDIT_EXECUTABLE is no program: ${HSTDEV_AUDIT_EXECUTABLE}")
      endif()
      set(files ${program})
    else()
      _hstdev_add_audit_program(program)
      _hstdev_audit_sources(files)
    endif()
    foreach(file IN LISTS files)
      file(MD5 ${file} of_file)
      string(MD5 digest "${digest}${of_file}")
    endforeach()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
    set_property(GLOBAL PROPERTY _HSTDEV_AUDIT_PROGRAM ${program})
    set_property(GLOBAL PROPERTY _HSTDEV_AUDIT_IDENTITY ${digest})
  endif()
  set(${result} ${program} PARENT_SCOPE)
  set(${identity} ${digest} PARENT_SCOPE)
endfunction()

function(_hstdev_depend_on_audit target)
  if(NOT HSTDEV_AUDIT_EXECUTABLE)
    add_dependencies(${target} hstdev-audit)
  endif()
endfunction()

function(_hstdev_audit_sources result)
  get_property(source_folder GLOBAL PROPERTY _HSTDEV_AUDIT_SOURCES)
  file(GLOB_RECURSE sources ${source_folder}/*)
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Adds the target hstdev-audit, once, and sets `result` to the program that it builds.
function(_hstdev_add_audit_program result)
  set(folder ${CMAKE_BINARY_DIR}/_hstdev_audit)
  set(${result} ${folder}/hstdev-audit PARENT_SCOPE)
  if(TARGET hstdev-audit)
    return()
  endif()

  # A package that came with the program puts it where the built one would be.
  get_property(installed GLOBAL PROPERTY _HSTDEV_AUDIT_INSTALLED)
  if(EXISTS "${installed}")
    file(REMOVE_RECURSE ${folder})
    file(MAKE_DIRECTORY ${folder})
    file(CREATE_LINK ${installed} ${folder}/hstdev-audit SYMBOLIC)
    add_custom_target(hstdev-audit)
    return()
  endif()

  get_property(source_folder GLOBAL PROPERTY _HSTDEV_AUDIT_SOURCES)
  _hstdev_audit_sources(sources)
  set(environment "")
  if(CMAKE_CROSSCOMPILING)
    set(environment -u CXX -u CMAKE_TOOLCHAIN_FILE)
  elseif(CMAKE_CXX_COMPILER_ID MATCHES "^(GNU|Clang)$" AND NOT CMAKE_CXX_COMPILER_ARG1)
    set(environment CXX=${CMAKE_CXX_COMPILER})
  endif()
  # The project's own configurations need not include Release.
  string(REPLACE " Multi-Config" "" generator ${CMAKE_GENERATOR})
  # The program itself is no output, so that a clean leaves it.
  add_custom_command(OUTPUT ${folder}/up-to-date DEPENDS ${sources} VERBATIM
    COMMENT "Building hstdev-audit"
    COMMAND env ${environment} sh ${source_folder}/build.sh ${folder} ${CMAKE_COMMAND}
            -G ${generator} -DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}
            $<TARGET_PROPERTY:hstdev-audit,_HSTDEV_CACHE_OPTION> COMMAND_EXPAND_LISTS)
  add_custom_target(hstdev-audit DEPENDS ${folder}/up-to-date)
endfunction()
