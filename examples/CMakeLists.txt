# Each folder is one program, written against the public API alone.
function(add_example name)
    file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
    add_executable(${name} ${sources})
    target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(${name} PRIVATE plyx::plyx ${ARGN})
endfunction()
