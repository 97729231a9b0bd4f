# docs/migrating.md, followed in random orders.
find_package(Python3 3.9 QUIET)
foreach(seed 1 2 3)
  exhaustive_if(tier seed GREATER 1)
  if(Python3_FOUND)
    add_command_test(migration/${seed} ${tier} COMMAND Python3::Interpreter -B
                     ${CMAKE_CURRENT_SOURCE_DIR}/port.py ${seed} ${cuda_command})
  else()
    add_skipped_test(migration/${seed} "it needs Python" ${tier})
  endif()
endforeach()
