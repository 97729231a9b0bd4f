# Includes point one way. A feature is its public header and its folder in detail/; it may include
# the features before it in this list. The files directly in detail/ are the base.
set(layers base version tags trait dispatch guard invoke with_hdc array core check view transform
           thrust hstdev)

function(find_layer result header)
  string(REGEX REPLACE "^detail/[^/]+$" base feature ${header})
  string(REGEX REPLACE "^detail/|[/.].*$" "" feature ${feature})
  string(REGEX REPLACE "^hdc$" trait feature ${feature})
  list(FIND layers ${feature} layer)
  if(layer EQUAL -1)
    message(FATAL_ERROR "${header} belongs to no layer")
  endif()
  set(${result} ${layer} PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE headers RELATIVE ${root}/include/hstdev ${root}/include/hstdev/*.hpp)
foreach(header IN LISTS headers)
  find_layer(own ${header})
  file(STRINGS ${root}/include/hstdev/${header} includes REGEX "^# *include <hstdev/")
  list(TRANSFORM includes REPLACE ".*<hstdev/(.*)>.*" "\\1")
  foreach(included IN LISTS includes)
    find_layer(other ${included})
    if(other GREATER own)
      message(SEND_ERROR "${header} includes ${included}, which is above it")
    endif()
  endforeach()
endforeach()
