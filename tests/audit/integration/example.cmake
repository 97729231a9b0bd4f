# A user's first steps with the audit, on a copy of examples/audit: add the line, read the fault, fix it.
include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

# As a preset may set it. The audit is built as Release all the same.
set(ENV{CMAKE_CONFIGURATION_TYPES} Debug)

file(COPY ${example}/ DESTINATION "my project")
edit("my project/area.hpp" "__host__ __device__ float area()" "float area()")
edit("my project/CMakeLists.txt" "hstdev_audit(app)" "# The audit goes here.")
configure("my project")
build(app "warning #2001[14]")

edit("my project/CMakeLists.txt" "# The audit goes here." "hstdev_audit(app)")
configure("my project")
string(JOIN "\n[^\n]*" report
       "area.hpp:12: error: device code calls host function 'tile::area\\(\\) const' .host-call."
       "main.cu:9: note: called from kernel 'total\\(tile const\\*, float\\*\\)'"
       "main.cu:29: note: launched from 'main'")
build(app FAILS ${report})
build(app FAILS ${report})

edit("my project/area.hpp" "float area()" "__host__ __device__ float area()")
clean()
if(NOT EXISTS "my build/_hstdev_audit/hstdev-audit")
  message(FATAL_ERROR "A clean removes the audit, which takes long to build")
endif()
build(app)

edit("my project/main.cu" ">>>(tiles, sum)" ">>>(plan.tiles.data(), sum)")
string(JOIN "\n[^\n]*" report
       "main.cu:29: warning: kernel 'total.tile const., float..' reads host memory through 'tiles' .host-address."
       "main.cu:18: note: the address is that of the elements of 'tiles'")
build(app ${report})
