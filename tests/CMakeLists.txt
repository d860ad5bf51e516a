find_package(doctest REQUIRED)
find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(nlohmann_json 3 REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS common/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_support PUBLIC plyx plyx_header_libraries
    doctest::doctest fmt::fmt-header-only ICU::uc nlohmann_json::nlohmann_json)
target_compile_definitions(test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
# Under clang 22 and later, doctest names its cases by their lines, which clash in a unity build.
if(CMAKE_CXX_COMPILER_ID MATCHES Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 22)
    target_compile_options(test_support PUBLIC -DDOCTEST_COUNTER=__COUNTER__ -Wno-c2y-extensions)
endif()
# Optimizing the tests themselves costs more time than it saves.
target_compile_options(test_support PUBLIC -O0)
set_source_files_properties(common/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(common/paths.cpp PROPERTIES COMPILE_DEFINITIONS
    "PLYX_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";PLYX_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")
if(PLYX_PRECOMPILE_HEADERS)
    plyx_precompile_headers(test_support <random> <doctest/doctest.h>)
endif()

# A test program exits with this status if it has skipped a test and failed none.
set(skipped 77)

# Each folder with *_test.cpp files is one doctest program: runtime/glr is the target
# runtime_glr_tests and the test runtime_glr.
file(GLOB test_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
    */*_test.cpp */*/*_test.cpp)
list(TRANSFORM test_files REPLACE "/[^/]*$" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
add_custom_target(suites)
foreach(folder IN LISTS folders)
    string(MAKE_C_IDENTIFIER ${folder} suite)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(${suite}_tests ${sources})
    target_link_libraries(${suite}_tests PRIVATE test_support)
    set_target_properties(${suite}_tests PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    set_property(TARGET ${suite}_tests PROPERTY UNITY_BUILD ON)
    if(PLYX_PRECOMPILE_HEADERS)
        target_precompile_headers(${suite}_tests REUSE_FROM test_support)
    endif()
    add_dependencies(suites ${suite}_tests)
    add_test(NAME ${suite} COMMAND ${suite}_tests)
    set_tests_properties(${suite} PROPERTIES LABELS suite SKIP_RETURN_CODE ${skipped})
endforeach()


# Seeded languages, each with a generated parser to compare with its tables.
set(twins runtime/generated/twins)
add_library(twin_languages STATIC ${twins}/languages.cpp common/paths.cpp)
target_link_libraries(twin_languages PUBLIC plyx fmt::fmt-header-only)
target_include_directories(twin_languages PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_compile_options(twin_languages PUBLIC -O0)
add_executable(twin_writer ${twins}/writer.cpp)
target_link_libraries(twin_writer PRIVATE twin_languages)
add_custom_command(OUTPUT plyx_generated/twins/all.cpp COMMAND twin_writer plyx_generated/twins
    DEPENDS twin_writer ${PROJECT_SOURCE_DIR}/examples/languages/lua.plyx VERBATIM)
add_library(twins STATIC ${twins}/compare.cpp plyx_generated/twins/all.cpp)
target_link_libraries(twins PUBLIC twin_languages)
target_compile_definitions(twins PRIVATE PLYX_GENERATED_PARSERS=1)
target_link_libraries(runtime_generated_tests PRIVATE twins)
target_link_libraries(fuzz_tests PRIVATE plyx_lsp twins)
target_link_libraries(tools_lsp_tests PRIVATE plyx_lsp)

# The typed trees that the tests compile.
foreach(grammar runtime/tree/jobs runtime/tree/shapes ../examples/languages/hcl
        ../examples/languages/sqlite)
    cmake_path(GET grammar FILENAME name)
    plyx_generate(TARGET runtime_tree_tests NAME ${name}_tables GRAMMAR ${grammar}.plyx AST ${name})
endforeach()
plyx_generate(TARGET runtime_tree_tests NAME sums_tables AST sums
    SOURCES runtime/tree/sums_spec.cpp FUNCTION sums::make_spec)
plyx_generate(TARGET runtime_allocation_tests NAME jobs_tables AST jobs
    GRAMMAR runtime/tree/jobs.plyx)

# The oracles are Debian's Python packages, which are for Debian's own interpreter.
find_program(PLYX_TEST_PYTHON python3 PATHS /usr/bin NO_DEFAULT_PATH)
find_program(PLYX_TEST_PYTHON python3 REQUIRED)

# Each FOLDER/test_NAME.py is the test FOLDER_NAME, and has the label FOLDER.
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.py)
foreach(script IN LISTS scripts)
    cmake_path(GET script PARENT_PATH folder)
    cmake_path(GET script STEM module)
    string(REGEX REPLACE "^test" ${folder} name ${module})
    add_test(NAME ${name} COMMAND ${PLYX_TEST_PYTHON} -B common/run.py ${folder}.${module}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES LABELS ${folder} SKIP_RETURN_CODE ${skipped}
        ENVIRONMENT PLYX_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()

# The C++ snippets of the docs, as one program.
file(GLOB_RECURSE pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
list(APPEND pages ${PROJECT_SOURCE_DIR}/README.md)
add_custom_command(OUTPUT docs_snippets.cpp
    COMMAND ${PLYX_TEST_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/common/snippets.py docs_snippets.cpp
    DEPENDS common/snippets.py ${pages} VERBATIM)
add_executable(docs_snippets docs_snippets.cpp)
target_link_libraries(docs_snippets PRIVATE plyx::lsp)
target_compile_options(docs_snippets PRIVATE -O0)
plyx_generate(TARGET docs_snippets NAME jobs_tables GRAMMAR runtime/tree/jobs.plyx AST jobs)
plyx_generate(TARGET docs_snippets NAME calc_tables GRAMMAR oracles/antlr/Calc.g4 AST calc)

add_executable(probe programs/probe.cpp)
target_link_libraries(probe PRIVATE plyx::plyx nlohmann_json::nlohmann_json)
target_compile_options(probe PRIVATE -O0)

add_executable(workloads programs/workloads.cpp)
target_link_libraries(workloads PRIVATE plyx::plyx)
target_compile_options(workloads PRIVATE -O0)

# See fuzz/run.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzz/targets.cpp fuzz/libfuzzer/entry.cpp)
target_include_directories(fuzzer PRIVATE . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(fuzzer PRIVATE plyx_lsp twins)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)

option(PLYX_BUILD_BENCHMARKS "Add the target `benchmarks`" OFF)
if(PLYX_BUILD_BENCHMARKS)
    add_subdirectory(benchmarks)
endif()
