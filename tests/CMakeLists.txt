find_package(doctest REQUIRED)
find_package(fmt REQUIRED)
find_package(pegtl 3 REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_support PUBLIC plyx::plyx doctest::doctest fmt::fmt taocpp::pegtl)
target_compile_definitions(test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
# Optimizing the tests themselves costs more time than it saves.
target_compile_options(test_support PUBLIC -O0)
set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
    "PLYX_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";PLYX_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")

# Each folder with *_test.cpp files is one doctest program.
file(GLOB test_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
list(TRANSFORM test_files REPLACE "/.*" "" OUTPUT_VARIABLE suites)
list(REMOVE_DUPLICATES suites)
foreach(suite IN LISTS suites)
    file(GLOB sources CONFIGURE_DEPENDS ${suite}/*.cpp)
    add_executable(${suite}_tests ${sources})
    target_link_libraries(${suite}_tests PRIVATE test_support)
    set_target_properties(${suite}_tests PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_test(NAME ${suite} COMMAND ${suite}_tests)
endforeach()
