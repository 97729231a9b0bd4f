# Gives the .cpp and .cu files that link `target` at least the C++ `standard`. How depends on the
# consumer's CMake, so none of it is exported, and the installed package calls this again.
function(_hstdev_require_standard target standard)
  # A feature is an error in a folder that lacks its language, once any other folder has enabled it.
  set(features "$<$<BOOL:$<CXX_COMPILER_ID>>:cxx_std_${standard}>")
  if(standard LESS 20 OR CMAKE_VERSION VERSION_GREATER_EQUAL 3.25.2)
    list(APPEND features "$<$<BOOL:$<CUDA_COMPILER_ID>>:cuda_std_${standard}>")
  else()
    # This CMake does not know that nvcc has C++20, and cuda_std_20 would be an error.
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_COMPILE_OPTIONS
                 "$<BUILD_INTERFACE:$<$<COMPILE_LANGUAGE:CUDA>:-std=c++20>>")
    # It also hands CXX_STANDARD_REQUIRED on to CUDA, and then needs a flag for the raised standard.
    foreach(dialect STANDARD EXTENSION)
      set(CMAKE_CUDA20_${dialect}_COMPILE_OPTION -std=c++20 CACHE INTERNAL "")
    endforeach()
  endif()
  list(TRANSFORM features REPLACE ".+" "$<BUILD_INTERFACE:\\0>")
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_COMPILE_FEATURES ${features})
endfunction()
