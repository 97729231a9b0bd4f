# Puts hstdev-audit in front of a target's compiles and its link.

# Sets `fingerprint` to a word that changes with all that a verdict depends on.
function(_hstdev_audit_command result fingerprint target)
  _hstdev_find_audit(program identity)
  _hstdev_depend_on_audit(${target})
  get_property(options TARGET ${target} PROPERTY _HSTDEV_AUDIT_LEVELS)
  get_property(patterns TARGET ${target} PROPERTY _HSTDEV_AUDIT_PATTERNS)
  get_property(baseline TARGET ${target} PROPERTY _HSTDEV_AUDIT_BASELINE)
  foreach(pattern IN LISTS patterns)
    list(APPEND options --allow "${pattern}")
  endforeach()
  set(entries "")
  if(baseline)
    list(APPEND options --baseline ${baseline})
    file(MD5 ${baseline} entries)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${baseline})
  endif()
  string(MD5 digest "${identity}${options}${entries}")
  set(${result} ${program} ${options} PARENT_SCOPE)
  set(${fingerprint} ${digest} PARENT_SCOPE)
endfunction()

# Puts the command into a script. Each generator quotes a launcher in its own way, and takes the
# `<int>` of a pattern for a placeholder.
function(_hstdev_write_script result target command fingerprint)
  list(TRANSFORM command REPLACE "'" "'\"'\"'")
  list(JOIN command "' '" command)
  set(script ${CMAKE_BINARY_DIR}/CMakeFiles/hstdev-audit/${target}.sh)
  file(CONFIGURE OUTPUT ${script} CONTENT "# @fingerprint@\nexec '@command@' \"$@\"\n" @ONLY)
  set(${result} ${script} PARENT_SCOPE)
endfunction()

function(_hstdev_audit_compiles target languages)
  _hstdev_audit_command(command fingerprint ${target})
  if(command MATCHES "<")
    _hstdev_write_script(script ${target} "${command}" ${fingerprint})
    set(command sh ${script})
  endif()

  # These must come after the audit. A cache would answer in its place, and Kokkos's launcher
  # turns to nvcc only if the compiler follows it at once.
  _hstdev_rule_launcher(outermost RULE_LAUNCH_COMPILE ${target})
  if(outermost MATCHES "^\"?([^\"]*ccache)\"?$|kokkos_launch_compiler")
    set(inner "${CMAKE_MATCH_1}")
    if(NOT EXISTS "${inner}")
      separate_arguments(inner UNIX_COMMAND "${outermost}")
    endif()
    set_property(TARGET ${target} PROPERTY RULE_LAUNCH_COMPILE " ")
    foreach(language C CXX CUDA)
      get_property(own TARGET ${target} PROPERTY ${language}_COMPILER_LAUNCHER)
      if(NOT own OR inner MATCHES "kokkos_launch_compiler")
        set_property(TARGET ${target} PROPERTY ${language}_COMPILER_LAUNCHER ${own} ${inner})
      endif()
    endforeach()
  endif()

  foreach(language IN LISTS languages)
    _hstdev_audit_language(${target} ${language} "${command}" ${fingerprint})
  endforeach()
endfunction()

function(_hstdev_audit_language target language command fingerprint)
  get_property(launcher TARGET ${target} PROPERTY ${language}_COMPILER_LAUNCHER)
  if(launcher MATCHES "(^|[/;])sccache(;|$)")
    message(STATUS "hstdev_audit: the ${language} sources of ${target} bypass sccache, "
                   "which cannot cache an audit")
  endif()
  # A new build folder then has the audit itself from the cache too.
  if(TARGET hstdev-audit AND launcher MATCHES "(^|;)(([^;]*/)?ccache)(;|$)")
    set_property(TARGET hstdev-audit PROPERTY _HSTDEV_CACHE_OPTION
                 -DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_MATCH_2})
  endif()
  # Another audit gives only its options.
  list(FILTER launcher EXCLUDE REGEX "(^|/)(hstdev-audit|sccache)$")
  set_property(TARGET ${target} PROPERTY ${language}_COMPILER_LAUNCHER ${command} ${launcher})

  # Make rebuilds for a new definition, but not for a new launcher.
  set_property(TARGET ${target} APPEND PROPERTY COMPILE_DEFINITIONS
               $<$<COMPILE_LANGUAGE:${language}>:HSTDEV_DETAIL_AUDIT_${fingerprint}>)
endfunction()

# Before CMake 4.1 only RULE_LAUNCH_LINK covers a link of CUDA.
function(_hstdev_audit_link target)
  _hstdev_audit_command(command fingerprint ${target})
  _hstdev_write_script(script ${target} "${command}" ${fingerprint})
  _hstdev_rule_launcher(outer RULE_LAUNCH_LINK ${target})
  if(outer MATCHES "kokkos_launch_compiler")
    set_property(TARGET ${target} PROPERTY RULE_LAUNCH_LINK "sh \"${script}\" ${outer}")
  else()
    set_property(TARGET ${target} PROPERTY RULE_LAUNCH_LINK "${outer} sh \"${script}\"")
  endif()
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${script})
endfunction()
