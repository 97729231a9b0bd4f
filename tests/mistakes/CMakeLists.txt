# Each file here builds silently as it stands: that is the twin of every mistake in it. A mistake
# is an `#ifdef NAME`, or `#elif defined(NAME)`, under which comments say what must come of it:
#   // error: <regex>    the build fails, and says this within its first ten lines
#   // warning: <regex>  the build succeeds, and says this
#   // missed            the build succeeds silently, a limit that docs/limits.md states
#   // flags: <flags>    for this mistake or, above the first one, for the whole file
#   // since: <version>  the first nvcc that words it so
# A regex holds no semicolon and no unpaired square bracket.

function(add_mistakes file)
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  set(name twin)
  set(names "")
  file(STRINGS ${source} lines REGEX "^ *(#ifdef |#elif defined|// (error|warning|flags|since): )")
  foreach(line IN LISTS lines)
    if(line MATCHES "^#(ifdef |elif defined\\()([A-Z0-9_]+)")
      set(name ${CMAKE_MATCH_2})
      list(APPEND names ${name})
    elseif(line MATCHES "// ([a-z]+): (.*)")
      list(APPEND ${name}_${CMAKE_MATCH_1} "${CMAKE_MATCH_2}")
    endif()
  endforeach()

  cmake_path(GET file STEM topic)
  set(command ${ARGN} ${twin_flags} ${source})
  add_build_test(mistakes/${topic}/twin COMMAND ${command} -c)
  list(REMOVE_DUPLICATES names)
  foreach(name IN LISTS names)
    string(TOLOWER mistakes/${topic}/${name} test)
    separate_arguments(flags UNIX_COMMAND "${${name}_flags}")
    if(NOT "-rdc=true" IN_LIST flags)
      list(APPEND flags -c)
    endif()
    if(${name}_since VERSION_GREATER CMAKE_CUDA_COMPILER_VERSION)
      add_skipped_test(${test} "it needs nvcc ${${name}_since}")
    else()
      add_build_test(${test} COMMAND ${command} -D${name} ${flags} TWIN mistakes/${topic}/twin
                     ERRORS ${${name}_error} WARNINGS ${${name}_warning} FIRST_LINES 10)
    endif()
  endforeach()
endfunction()

add_mistakes(declarations.cpp ${cxx_command})
if(HSTDEV_CCCL_INCLUDE_DIR)
  add_mistakes(views_in_cpp.cpp ${cxx_command} -isystem${HSTDEV_CCCL_INCLUDE_DIR})
endif()

# These pin nvcc's words.
if(with_nvcc)
  foreach(topic limits limits_of_views newcomer reported_faults through_cub through_thrust views)
    add_mistakes(${topic}.cu ${cuda_command})
  endforeach()
endif()
