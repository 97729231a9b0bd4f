set(source ${PROJECT_SOURCE_DIR})
set(prefix ${installed_prefix})
set(repository ${package_repository})
add_script_test(package/install prepare.cmake source prefix repository)

# add_consumer(<name> <project> <way> [EXHAUSTIVE] [OPTIONS <option>...]
#              [STANDARD <the one that its files must get; by default 20>]
#              [REFUSED <target>... WITH <regex>])
function(add_consumer name project way)
  cmake_parse_arguments(PARSE_ARGV 3 consumer EXHAUSTIVE "WITH;STANDARD" "OPTIONS;REFUSED")
  if(NOT consumer_STANDARD)
    set(consumer_STANDARD 20)
  endif()
  list(APPEND consumer_OPTIONS -DWAY=${way} -DSOURCE=${repository} -DCMAKE_PREFIX_PATH=${prefix}
       -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER})
  exhaustive_if(tier consumer_EXHAUSTIVE)
  add_script_test(package/${way}/${name} consume.cmake project consumer_OPTIONS consumer_REFUSED
                  consumer_WITH consumer_STANDARD ${tier}
                  PROPERTIES FIXTURES_REQUIRED package/install)
endfunction()

add_consumer(cpp plain find_package)
add_consumer(cpp plain add_subdirectory EXHAUSTIVE)
add_consumer(cpp plain fetch_content EXHAUSTIVE)
add_consumer(cxx17 cxx17 add_subdirectory EXHAUSTIVE STANDARD 17)
add_consumer(nvcxx nvcxx find_package EXHAUSTIVE
             REFUSED as_nvcxx WITH "hstdev does not support nvc\\+\\+ -cuda")

if(NOT with_nvcc)
  return()
endif()

set(with_cuda OPTIONS ${cuda_project_options})
add_consumer(cuda_only cuda_only add_subdirectory ${with_cuda})
add_consumer(cuda_only cuda_only find_package EXHAUSTIVE ${with_cuda})
add_consumer(cuda plain add_subdirectory EXHAUSTIVE ${with_cuda})
add_consumer(cuda plain fetch_content EXHAUSTIVE ${with_cuda})
add_consumer(cuda plain find_package EXHAUSTIVE ${with_cuda}
             -DCMAKE_CXX_STANDARD=17 -DCMAKE_CXX_STANDARD_REQUIRED=ON)
add_consumer(cxx17 cxx17 find_package EXHAUSTIVE STANDARD 17 ${with_cuda})
foreach(way add_subdirectory find_package)
  add_consumer(cuda_in_subdirectory cuda_in_subdirectory ${way} EXHAUSTIVE ${with_cuda})
  add_consumer(cxx_in_subdirectory cuda_only ${way} EXHAUSTIVE ${with_cuda}
               -DCXX_IN_SUBDIRECTORY=ON)
endforeach()
foreach(way install archive conan fetch_content add_subdirectory without_cmake pkg_config)
  add_command_test(package/manual/${way} EXHAUSTIVE
                   COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/manual.sh ${way} ${repository} ${CMAKE_CUDA_COMPILER}
                   PROPERTIES FIXTURES_REQUIRED package/install SKIP_REGULAR_EXPRESSION "skipped: " COST 50)
endforeach()
add_consumer(shared_prefix shared_prefix find_package EXHAUSTIVE ${with_cuda}
             REFUSED WITH_HDC EQUAL WITH "hstdev/detail/.*error: calling a __host__ function")
