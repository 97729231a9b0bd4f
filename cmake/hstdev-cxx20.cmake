# Gives the .cpp and .cu files that link `target` C++20. How depends on the consumer's CMake, so
# none of it is exported, and the installed package calls this again.
function(_hstdev_require_cxx20 target)
  if(CMAKE_VERSION VERSION_GREATER_EQUAL 3.25.2)
    set(nvcc_needs INTERFACE_COMPILE_FEATURES "$<BUILD_INTERFACE:cuda_std_20>")
  else()
    # This CMake does not know that nvcc has C++20, and cuda_std_20 would be an error.
    set(nvcc_needs INTERFACE_COMPILE_OPTIONS
        "$<BUILD_INTERFACE:$<$<COMPILE_LANGUAGE:CUDA>:-std=c++20>>")
  endif()
  set_property(TARGET ${target} APPEND PROPERTY ${nvcc_needs})
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_COMPILE_FEATURES cxx_std_20)
endfunction()
