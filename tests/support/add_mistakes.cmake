# add_mistakes(<file> COMMAND <compiler and arguments>... [IN <variant>] [ONLY <regex>]
#              [EXHAUSTIVE | SAMPLE <mistake>...] [WRONG] [AUDITED] [FIRST_LINES <count>])
#
# The file builds silently as it stands: that is the twin of every mistake in it. A mistake is an
# `#ifdef NAME`, or `#elif defined(NAME)`, under which comments say what must come of it:
#   // error: <regex>    the build fails, and says this within FIRST_LINES: ten, or with 0 all
#   // warning: <regex>  the build succeeds, and says this
#   // missed: <words>   the build succeeds silently, as the manual says in these words
#   // silent            the build succeeds silently, as it should
#   // audit: <regex>    as an error, when AUDITED closes a limit
# and, where needed, how to build it:
#   // flags: <flags>    for this mistake or, above the first one, for the whole file
#   // links             it takes the linker to find it
#   // since: <version>  the first nvcc that words it so
#   // before: <version> the first nvcc that no longer has the fault
#   // gcc               it is so only with GCC as the host compiler
# A regex holds no semicolon and no unpaired square bracket. In it, @label@ is the number of the
# line that ends in the comment `// label`. A finding of the audit that no regex matches fails the
# test.
#
# With SAMPLE, all other mistakes of the file are exhaustive tests. WRONG builds each mistake with
# -DWRONG, for support/annotation.hpp. AUDITED tests only what the audit must say.

# Sets `names` and, for each marker under each, <name>_<marker>.
macro(read_markers source)
  set(name twin)
  set(names "")
  set(marker "// (error|warning|missed|audit|flags|since|before): |// (silent|links|gcc)$")
  file(STRINGS ${source} lines REGEX "^ *(#ifdef |#elif defined|${marker})")
  file(READ ${source} text)
  string(REGEX REPLACE "\n *(${marker}|// silent|// links|// gcc)" "\n@" text "${text}")
  if(text MATCHES "\n@[^\n]*\n *// ([^\n]*)")
    message(SEND_ERROR "${source}: a marker has one line, so nothing would test: ${CMAKE_MATCH_1}")
  endif()
  foreach(line IN LISTS lines)
    if(line MATCHES "^#(ifdef |elif defined\\()([A-Z0-9_]+)")
      set(name ${CMAKE_MATCH_2})
      list(APPEND names ${name})
    elseif(line MATCHES "// ([a-z]+): (.*)")
      list(APPEND ${name}_${CMAKE_MATCH_1} "${CMAKE_MATCH_2}")
    elseif(line MATCHES "// ([a-z]+)")
      set(${name}_${CMAKE_MATCH_1} ON)
    endif()
  endforeach()
  list(REMOVE_DUPLICATES names)
endmacro()

function(resolve_labels patterns source)
  file(READ ${source} text)
  while(${patterns} MATCHES "@([a-z ]+)@")
    set(label "${CMAKE_MATCH_1}")
    string(FIND "${text}" " // ${label}\n" position)
    if(position EQUAL -1)
      message(FATAL_ERROR "No line of ${source} has the label '${label}'")
    endif()
    string(SUBSTRING "${text}" 0 ${position} above)
    string(REGEX REPLACE "[^\n]" "" above "${above}")
    string(LENGTH "\n${above}" line)
    string(REPLACE "@${label}@" ${line} ${patterns} "${${patterns}}")
  endwhile()
  set(${patterns} "${${patterns}}" PARENT_SCOPE)
endfunction()

function(require_outcome file name)
  if(NOT (${name}_error OR ${name}_warning OR ${name}_missed OR ${name}_silent))
    message(SEND_ERROR "${file}: no comment says what must come of ${name}")
  endif()
endfunction()

function(add_mistakes file)
  cmake_parse_arguments(PARSE_ARGV 1 arg "EXHAUSTIVE;WRONG;AUDITED" "IN;ONLY;FIRST_LINES"
                        "COMMAND;SAMPLE")
  if(NOT DEFINED arg_FIRST_LINES)
    set(arg_FIRST_LINES 10)
  endif()
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  read_markers(${source})
  if(arg_ONLY)
    list(FILTER names INCLUDE REGEX ${arg_ONLY})
  endif()

  cmake_path(GET file STEM topic)
  string(JOIN / prefix mistakes ${arg_IN} ${topic})
  separate_arguments(twin_flags UNIX_COMMAND "${twin_flags}")
  set(command ${arg_COMMAND} ${twin_flags} ${source})
  exhaustive_if(tier arg_EXHAUSTIVE)
  add_build_test(${prefix}/twin ${tier} COMMAND ${command} -c)

  foreach(name IN LISTS names)
    require_outcome(${file} ${name})
    if(arg_AUDITED AND NOT ${name}_audit)
      continue()
    elseif(arg_AUDITED)
      set(${name}_error "${${name}_audit}")
      set(${name}_warning "")
    endif()
    resolve_labels(${name}_error ${source})
    resolve_labels(${name}_warning ${source})
    string(TOLOWER ${prefix}/${name} test)
    exhaustive_if(tier arg_EXHAUSTIVE OR (arg_SAMPLE AND NOT name IN_LIST arg_SAMPLE))
    separate_arguments(flags UNIX_COMMAND "${${name}_flags}")
    if(NOT ${name}_links)
      list(APPEND flags -c)
    endif()
    if(arg_WRONG)
      list(APPEND flags -DWRONG)
    endif()
    if(${name}_since VERSION_GREATER CMAKE_CUDA_COMPILER_VERSION)
      add_skipped_test(${test} "it needs nvcc ${${name}_since}" ${tier})
    elseif(${name}_before AND NOT CMAKE_CUDA_COMPILER_VERSION VERSION_LESS ${name}_before)
      add_skipped_test(${test} "it needs an nvcc before ${${name}_before}" ${tier})
    elseif(${name}_gcc AND command MATCHES "-ccbin=[^;]*clang")
      add_skipped_test(${test} "it needs GCC 11 or later as the host compiler" ${tier})
    else()
      add_build_test(${test} ${tier} COMMAND ${command} -D${name} ${flags} TWIN ${prefix}/twin
                     ERRORS ${${name}_error} WARNINGS ${${name}_warning}
                     FIRST_LINES ${arg_FIRST_LINES})
    endif()
  endforeach()
endfunction()
