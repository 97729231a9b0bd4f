# hstdev_audit(), which docs/audit.md describes.

include_guard(GLOBAL)
cmake_policy(VERSION 3.25)

set(HSTDEV_AUDIT_EXECUTABLE "" CACHE FILEPATH "The hstdev-audit to use; if empty, one is built")

function(hstdev_audit)
  set(lists ERROR WARN DISABLE ALLOW)
  cmake_parse_arguments(PARSE_ARGV 0 audit WARN_ONLY "" "${lists}")
  if(NOT audit_UNPARSED_ARGUMENTS OR audit_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "Usage: hstdev_audit(<target>... [WARN_ONLY] [ERROR <check>...] "
                        "[WARN <check>...] [DISABLE <check>...] [ALLOW <pattern>...])")
  endif()
  # In the order given, since the last option for a check wins.
  set(options "")
  set(option "")
  foreach(word IN LISTS ARGV)
    if(word STREQUAL "WARN_ONLY")
      list(APPEND options --warn-only)
      set(option "")
    elseif(word IN_LIST lists)
      string(TOLOWER --${word} option)
    elseif(option)
      list(APPEND options ${option} "${word}")
    endif()
  endforeach()

  foreach(name IN LISTS audit_UNPARSED_ARGUMENTS)
    _hstdev_compiled_target(target ${name})
    set_property(TARGET ${target} APPEND PROPERTY _HSTDEV_AUDIT_OPTIONS ${options})
    set_property(GLOBAL APPEND PROPERTY _HSTDEV_AUDITED_TARGETS ${target})
  endforeach()

  # At the very end, when each target has all its sources and any launcher of its own.
  cmake_language(DEFER DIRECTORY ${CMAKE_SOURCE_DIR} CANCEL_CALL hstdev_audit)
  cmake_language(DEFER DIRECTORY ${CMAKE_SOURCE_DIR} ID hstdev_audit CALL _hstdev_audit_targets)
endfunction()

function(_hstdev_compiled_target result name)
  if(NOT TARGET ${name})
    message(FATAL_ERROR "hstdev_audit: there is no target ${name}")
  endif()
  get_target_property(type ${name} TYPE)
  get_target_property(imported ${name} IMPORTED)
  if(imported OR type MATCHES "INTERFACE|UTILITY")
    message(FATAL_ERROR "hstdev_audit: ${name} compiles nothing; name the targets that use it")
  endif()
  get_target_property(real_name ${name} NAME)
  set(${result} ${real_name} PARENT_SCOPE)
endfunction()

function(_hstdev_audit_targets)
  get_property(targets GLOBAL PROPERTY _HSTDEV_AUDITED_TARGETS)
  list(REMOVE_DUPLICATES targets)
  foreach(target IN LISTS targets)
    get_target_property(folder ${target} BINARY_DIR)
    get_directory_property(compiler DIRECTORY ${folder} DEFINITION CMAKE_CUDA_COMPILER_ID)
    _hstdev_may_hold_cuda(may_hold_cuda ${target})
    if(compiler STREQUAL "NVIDIA" AND may_hold_cuda)
      _hstdev_set_launcher(${target})
    endif()
  endforeach()
endfunction()

# Sources may also come from a generator expression, or from a library's interface.
function(_hstdev_may_hold_cuda result target)
  get_property(sources TARGET ${target} PROPERTY SOURCES)
  get_property(libraries TARGET ${target} PROPERTY LINK_LIBRARIES)
  set(seen "")
  while(NOT "${libraries}" STREQUAL "")
    list(POP_FRONT libraries library)
    # The names in $<BUILD_INTERFACE:name> and the like.
    string(REGEX REPLACE "^(\\$<.*[^:]:)([^:].*[^>])>+$" "\\2" library "${library}")
    if(TARGET "${library}" AND NOT library IN_LIST seen)
      list(APPEND seen ${library})
      get_property(its_sources TARGET ${library} PROPERTY INTERFACE_SOURCES)
      get_property(its_libraries TARGET ${library} PROPERTY INTERFACE_LINK_LIBRARIES)
      list(APPEND sources ${its_sources})
      list(APPEND libraries ${its_libraries})
    endif()
  endwhile()

  get_target_property(folder ${target} SOURCE_DIR)
  get_target_property(build_folder ${target} BINARY_DIR)
  set(${result} ON PARENT_SCOPE)
  foreach(source IN LISTS sources)
    if(source MATCHES "\\.cu$|\\$<")
      return()
    endif()
    foreach(base IN ITEMS ${folder} ${build_folder})
      cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${base} OUTPUT_VARIABLE path)
      get_source_file_property(language ${path} TARGET_DIRECTORY ${target} LANGUAGE)
      if(language STREQUAL "CUDA")
        return()
      endif()
    endforeach()
  endforeach()
  set(${result} OFF PARENT_SCOPE)
endfunction()

function(_hstdev_set_launcher target)
  if(NOT CMAKE_GENERATOR MATCHES "Makefiles|Ninja" OR CMAKE_HOST_WIN32)
    message(FATAL_ERROR "hstdev_audit needs Linux, and a Makefile or Ninja generator")
  endif()
  if(HSTDEV_AUDIT_EXECUTABLE)
    find_program(program ${HSTDEV_AUDIT_EXECUTABLE} NO_CACHE NO_CMAKE_FIND_ROOT_PATH)
    if(NOT program)
      message(FATAL_ERROR "HSTDEV_AUDIT_EXECUTABLE is no program: ${HSTDEV_AUDIT_EXECUTABLE}")
    endif()
  else()
    _hstdev_add_audit_program(program)
    add_dependencies(${target} hstdev-audit)
  endif()

  get_property(options TARGET ${target} PROPERTY _HSTDEV_AUDIT_OPTIONS)
  get_property(launcher TARGET ${target} PROPERTY CUDA_COMPILER_LAUNCHER)
  # Another audit gives only its options.
  list(FILTER launcher EXCLUDE REGEX "(^|/)hstdev-audit$")
  if(launcher MATCHES "ccache")
    message(STATUS "hstdev_audit: the CUDA sources of ${target} bypass the compiler cache")
  endif()
  set_property(TARGET ${target} PROPERTY CUDA_COMPILER_LAUNCHER ${program} ${options} ${launcher})

  # Make rebuilds for a new definition, but not for a new launcher.
  string(MD5 fingerprint "${options}")
  set_property(TARGET ${target} APPEND PROPERTY COMPILE_DEFINITIONS
               $<$<COMPILE_LANGUAGE:CUDA>:HSTDEV_DETAIL_AUDIT_${fingerprint}>)
endfunction()

# Adds the target hstdev-audit, once, and sets `result` to the program that it builds.
function(_hstdev_add_audit_program result)
  set(folder ${CMAKE_BINARY_DIR}/_hstdev_audit)
  set(${result} ${folder}/hstdev-audit PARENT_SCOPE)
  if(TARGET hstdev-audit)
    return()
  endif()

  get_property(source_folder GLOBAL PROPERTY _HSTDEV_AUDIT_SOURCES)
  file(GLOB_RECURSE sources ${source_folder}/*)
  if(CMAKE_CROSSCOMPILING)
    set(environment --unset=CXX --unset=CMAKE_TOOLCHAIN_FILE)
  elseif(CMAKE_CXX_COMPILER_ID MATCHES "^(GNU|Clang)$" AND NOT CMAKE_CXX_COMPILER_ARG1)
    set(environment CXX=${CMAKE_CXX_COMPILER})
  endif()
  add_custom_command(OUTPUT ${folder}/hstdev-audit DEPENDS ${sources} VERBATIM
    COMMENT "Building hstdev-audit"
    COMMAND ${CMAKE_COMMAND} -E env --unset=CXXFLAGS --unset=LDFLAGS ${environment}
            ${CMAKE_COMMAND} --fresh --log-level=WARNING -S ${source_folder} -B ${folder}
            -G ${CMAKE_GENERATOR} -DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}
            -DCMAKE_BUILD_TYPE=Release
    COMMAND ${CMAKE_COMMAND} -E env --unset=MAKEFLAGS --unset=MAKELEVEL
            ${CMAKE_COMMAND} --build ${folder} --config Release)
  add_custom_target(hstdev-audit DEPENDS ${folder}/hstdev-audit)
endfunction()
