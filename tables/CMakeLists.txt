# The examples link these checked-in tables, so they build without running a generator.
target_sources(php PRIVATE php_tables.cpp)
target_include_directories(php PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})

find_package(Threads REQUIRED)  # php links it, and so does its generator
set(php_dir ${PROJECT_SOURCE_DIR}/examples/php)
set(fresh ${CMAKE_CURRENT_BINARY_DIR}/php_tables)
_plyx_tables_from_function(${fresh} php php_spec "${php_dir}/grammar.cpp;${php_dir}/node.cpp" true)
add_custom_target(fresh_tables DEPENDS ${fresh}.cpp ${fresh}.hpp)

add_custom_target(tables
    COMMAND ${CMAKE_COMMAND} -E copy_if_different ${fresh}.cpp ${fresh}.hpp
        ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Updating tables/" VERBATIM)
add_dependencies(tables fresh_tables)

find_package(ICU REQUIRED COMPONENTS uc)
add_executable(write_unicode_runs EXCLUDE_FROM_ALL write_unicode_runs.cpp)
target_compile_features(write_unicode_runs PRIVATE cxx_std_20)
target_include_directories(write_unicode_runs PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(write_unicode_runs PRIVATE ICU::uc)
add_custom_target(unicode_runs
    COMMAND write_unicode_runs ${PROJECT_SOURCE_DIR}/src/support/text/unicode_runs.inc VERBATIM)

if(PLYX_BUILD_TESTS)
    set_target_properties(fresh_tables PROPERTIES EXCLUDE_FROM_ALL OFF)
    # If this fails, build the target `tables`.
    add_test(NAME tables_are_current COMMAND ${CMAKE_COMMAND} -E compare_files --ignore-eol
        ${fresh}.cpp ${CMAKE_CURRENT_SOURCE_DIR}/php_tables.cpp)
    # The tables hold the characters of \w, which each version of Unicode adds to.
    if(NOT ICU_VERSION MATCHES "^72[.]")
        set_tests_properties(tables_are_current PROPERTIES DISABLED ON)
    endif()
endif()
