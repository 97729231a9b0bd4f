# The exhaustive tests that only a release needs. They have the label `release`: CI leaves them out,
# and `.ci/toolchains release` runs them.
set(for_a_release
  # What CI tests already, once more in another kind of build or for another CPU.
  "[a-z]+/(audited/)?aarch64.*" "audit/link/link_for_aarch64"
  "verdicts/(exact|audited)/(O0|relaxed_constexpr|several_architectures|device_lto|installed)"
  "verdicts/(audited/ptx_only|installed_project)"
  "mistakes/(audit/debug|system/views|audited/(out_of_sight|limits_of_views|pitfalls))/.*"
  "audit/legal/(idioms_strict|toolkit_fast_math)"
  "package/fetch_content/audit_options"
  # The toolkit's side of things, which changes with its version.
  "toolkit/[a-z_]+/operations" "thrust_algorithms/.*" "audit/against_nvcc"
  "mistakes/(through_thrust|through_cub|thrust_header_missing|audit/libraries)/.*"
  # The manual's table of verdicts, and its statements of what the audit misses.
  "verdicts/(plain|pragma|overloads|bare|body_guard|table)"
  "mistakes/audit/(limits|limits_of_crossings|beyond_reach)/.*" "audit/limits/.*")

function(label_if_for_a_release test)
  foreach(pattern IN LISTS for_a_release)
    if(test MATCHES "^(${pattern})$")
      set_property(TEST ${test} APPEND PROPERTY LABELS release)
    endif()
  endforeach()
endfunction()
