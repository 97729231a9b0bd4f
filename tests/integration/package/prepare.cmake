# Installs the `source` tree and moves the result to `prefix`, and commits a copy to `repository`.

function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(REMOVE_RECURSE build first_prefix ${prefix} ${repository})
foreach(part CMakeLists.txt CMakePresets.json LICENSE cmake conanfile.py include share tools)
  file(COPY ${source}/${part} DESTINATION ${repository})
endforeach()
file(COPY ${source}/tests/integration/package DESTINATION ${repository}/tests/integration)
run(git -C ${repository} init --initial-branch=main)
run(git -C ${repository} add --all)
run(git -C ${repository} -c user.name=test -c user.email=test@invalid commit --message=hstdev)

run(${CMAKE_COMMAND} -S ${source} -B build -DHSTDEV_BUILD_TESTS=OFF -DHSTDEV_BUILD_EXAMPLES=OFF)
run(${CMAKE_COMMAND} --install build --prefix first_prefix)
file(RENAME first_prefix ${prefix})
