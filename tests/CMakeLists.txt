find_package(doctest REQUIRED)
find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(nlohmann_json 3 REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_support PUBLIC plyx_internal plyx_header_libraries
    doctest::doctest fmt::fmt-header-only ICU::uc nlohmann_json::nlohmann_json)
target_compile_definitions(test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
# Under clang 22 and later, doctest names its cases by their lines, which clash in a unity build.
if(CMAKE_CXX_COMPILER_ID MATCHES Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 22)
    target_compile_options(test_support PUBLIC -DDOCTEST_COUNTER=__COUNTER__ -Wno-c2y-extensions)
endif()
# Optimizing the tests themselves costs more time than it saves.
target_compile_options(test_support PUBLIC -O0)
set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
    "PLYX_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";PLYX_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")

# Each folder with *_test.cpp files is one doctest program.
file(GLOB test_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
list(TRANSFORM test_files REPLACE "/.*" "" OUTPUT_VARIABLE suites)
list(REMOVE_DUPLICATES suites)
add_custom_target(suites)
foreach(suite IN LISTS suites)
    file(GLOB sources CONFIGURE_DEPENDS ${suite}/*.cpp)
    add_executable(${suite}_tests ${sources})
    target_link_libraries(${suite}_tests PRIVATE test_support)
    set_target_properties(${suite}_tests PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    set_property(TARGET ${suite}_tests PROPERTY UNITY_BUILD ON)
    add_dependencies(suites ${suite}_tests)
    add_test(NAME ${suite} COMMAND ${suite}_tests)
    set_tests_properties(${suite} PROPERTIES LABELS suite)
endforeach()

target_link_libraries(lsp_tests PRIVATE plyx_lsp_objects)
target_link_libraries(release_tests PRIVATE plyx_lsp_objects)

# Generated source has a driver only where it is optimized.
add_executable(coded_writer coded/writer/main.cpp coded/language_specs.cpp)
target_include_directories(coded_writer PRIVATE . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(coded_writer PRIVATE plyx_internal fmt::fmt-header-only)
target_compile_options(coded_writer PRIVATE -O0)
set(drivers ${CMAKE_CURRENT_BINARY_DIR}/plyx_generated/drivers.cpp)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/plyx_generated)
add_custom_command(OUTPUT ${drivers} COMMAND coded_writer ${drivers} DEPENDS coded_writer VERBATIM)
target_sources(coded_tests PRIVATE ${drivers})
file(GLOB released_tables fixtures/*/*.cpp)
target_sources(release_tests PRIVATE ${released_tables})
set_source_files_properties(${drivers} ${released_tables} PROPERTIES COMPILE_OPTIONS -O1)

# The oracles are Debian's Python packages, which are for Debian's own interpreter.
find_program(PLYX_TEST_PYTHON python3 PATHS /usr/bin NO_DEFAULT_PATH)
find_program(PLYX_TEST_PYTHON python3 REQUIRED)

# Each oracle/test_NAME.py is the test NAME.
file(GLOB scripts CONFIGURE_DEPENDS oracle/test_*.py)
foreach(script IN LISTS scripts)
    cmake_path(GET script STEM module)
    string(REGEX REPLACE "^test_" "oracle_" name ${module})
    add_test(NAME ${name} COMMAND ${PLYX_TEST_PYTHON} -B run.py ${module}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/oracle)
    set_tests_properties(${name} PROPERTIES
        ENVIRONMENT PLYX_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
        SKIP_RETURN_CODE 77)
endforeach()

set_tests_properties(oracle_generate oracle_lsp_package oracle_mistakes oracle_package oracle_runtime oracle_views
    PROPERTIES LABELS builds COST 100)

# The C++ snippets of the docs, as one program.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
add_custom_command(OUTPUT docs_snippets.cpp
    COMMAND ${PLYX_TEST_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/oracle/snippets.py docs_snippets.cpp
    DEPENDS oracle/snippets.py ${pages} VERBATIM)
add_executable(docs_snippets docs_snippets.cpp)
target_link_libraries(docs_snippets PRIVATE plyx::lsp)
target_compile_options(docs_snippets PRIVATE -O0)

add_executable(probe oracle/probe.cpp)
target_link_libraries(probe PRIVATE plyx::plyx nlohmann_json::nlohmann_json)
target_compile_options(probe PRIVATE -O0)

add_executable(workloads oracle/workloads.cpp)
target_link_libraries(workloads PRIVATE plyx::plyx)
target_compile_options(workloads PRIVATE -O0)

# See fuzz/run.
add_executable(generated_fuzzer EXCLUDE_FROM_ALL
    coded/libfuzzer/entry.cpp coded/language_specs.cpp coded/language_paths.cpp ${drivers})
target_include_directories(generated_fuzzer PRIVATE . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(generated_fuzzer PRIVATE plyx_internal fmt::fmt-header-only)
target_link_options(generated_fuzzer PRIVATE -fsanitize=fuzzer)
add_executable(fuzzer EXCLUDE_FROM_ALL fuzz/targets.cpp fuzz/libfuzzer/entry.cpp)
target_include_directories(fuzzer PRIVATE . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(fuzzer PRIVATE plyx_internal)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)

option(PLYX_BUILD_BENCHMARKS "Add the target `benchmarks`" OFF)
if(PLYX_BUILD_BENCHMARKS)
    add_subdirectory(benchmarks)
endif()
