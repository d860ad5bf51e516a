# Each folder with a main.cpp is one program, written against the public API alone. A folder with
# a CMakeLists.txt is a project of its own.
find_package(Threads REQUIRED)

file(GLOB mains CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */main.cpp)
foreach(main IN LISTS mains)
    cmake_path(GET main PARENT_PATH name)
    if(NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${name}/CMakeLists.txt)
        file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
        add_executable(${name} ${sources})
        target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
        target_link_libraries(${name} PRIVATE plyx::plyx Threads::Threads)
    endif()
endforeach()
target_link_libraries(php PRIVATE plyx::lsp)
plyx_generate(TARGET luafmt NAME lua_tables GRAMMAR languages/lua.plyx AST lua)

add_subdirectory(embed)
add_subdirectory(proto)
add_subdirectory(tutorial)
