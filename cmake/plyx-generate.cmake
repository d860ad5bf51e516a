# plyx_generate(TARGET app NAME calc_tables GRAMMAR calc.plyx [AST calc])
# plyx_generate(TARGET app NAME calc_tables SOURCES calc.cpp FUNCTION make_spec [CHECK_TYPES]
#     [AST calc] [DEPENDS file...])
# plyx_generate(TARGET app NAME calc_tables GRAMMAR calc.plyx SOURCES actions.cpp
#     FUNCTION add_actions [AST calc] [DEPENDS file...])
#
# Builds a grammar's tables along with the target, and gives the target `calc_tables.hpp`. With
# AST, that header also has the classes of the typed tree, in this namespace.

# A function keeps the policies of its definition, so these do not depend on the caller's.
cmake_policy(PUSH)
cmake_policy(VERSION 3.22)

set(PLYX_HOST_COMMAND "" CACHE FILEPATH "A plyx that runs on the build machine, for cross builds")
set(PLYX_HOST_BUILD "" CACHE PATH "A native build of this project, to take all tables from")

function(plyx_generate)
    cmake_parse_arguments(PARSE_ARGV 0 arg CHECK_TYPES "TARGET;NAME;GRAMMAR;FUNCTION;AST"
        "SOURCES;DEPENDS")
    if(DEFINED arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "plyx_generate: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
    elseif(NOT TARGET "${arg_TARGET}")
        message(FATAL_ERROR "plyx_generate: TARGET '${arg_TARGET}' is not a target")
    elseif(NOT "${arg_NAME}" MATCHES "^[A-Za-z_][A-Za-z0-9_]*$")
        message(FATAL_ERROR "plyx_generate: NAME '${arg_NAME}' is not a C++ identifier")
    elseif("AST" IN_LIST arg_KEYWORDS_MISSING_VALUES OR
            (DEFINED arg_AST AND NOT arg_AST MATCHES "^[A-Za-z_][A-Za-z0-9_:]*$"))
        message(FATAL_ERROR "plyx_generate: AST '${arg_AST}' is not the name of a C++ namespace")
    elseif(TARGET ${arg_TARGET}_${arg_NAME}_source)
        message(FATAL_ERROR "plyx_generate: '${arg_TARGET}' has a '${arg_NAME}' already")
    endif()

    set(directory "${CMAKE_CURRENT_BINARY_DIR}/plyx_generated/${arg_TARGET}")
    set(stem "${directory}/${arg_NAME}")
    if(PLYX_HOST_BUILD)
        _plyx_tables_from_host("${stem}" ${arg_TARGET}_${arg_NAME}_source)
    elseif(DEFINED arg_GRAMMAR AND NOT DEFINED arg_SOURCES AND NOT DEFINED arg_FUNCTION)
        if(arg_CHECK_TYPES)
            message(WARNING "plyx_generate: a GRAMMAR has no actions for CHECK_TYPES to check")
        endif()
        _plyx_tables_from_file("${stem}" "${arg_GRAMMAR}" ${arg_DEPENDS})
    elseif(DEFINED arg_SOURCES AND DEFINED arg_FUNCTION)
        string(TOLOWER ${arg_CHECK_TYPES} checks_types)
        _plyx_tables_from_function("${stem}" ${arg_TARGET} "${arg_FUNCTION}" "${arg_SOURCES}"
            ${checks_types} ${arg_DEPENDS})
    else()
        message(FATAL_ERROR "plyx_generate: give either GRAMMAR, or SOURCES and FUNCTION, or all three")
    endif()

    # The generated NAME_spec() calls the function, so the target needs its sources too.
    if(DEFINED arg_GRAMMAR AND DEFINED arg_SOURCES)
        target_sources(${arg_TARGET} PRIVATE ${arg_SOURCES})
    endif()

    # A rule is seen only in its own directory, which need not be the target's.
    if(NOT PLYX_HOST_BUILD)
        add_custom_target(${arg_TARGET}_${arg_NAME}_source DEPENDS "${stem}.cpp" "${stem}.hpp")
    endif()
    add_dependencies(${arg_TARGET} ${arg_TARGET}_${arg_NAME}_source)
    set_source_files_properties("${stem}.cpp" "${stem}.hpp" TARGET_DIRECTORY ${arg_TARGET}
        PROPERTIES GENERATED ON)
    target_sources(${arg_TARGET} PRIVATE "${stem}.cpp" "${stem}.hpp")
    target_include_directories(${arg_TARGET} PUBLIC "$<BUILD_INTERFACE:${directory}>")
endfunction()

# The host's build knows when its tables are stale, so each build asks it.
function(_plyx_tables_from_host stem target)
    cmake_path(ABSOLUTE_PATH PLYX_HOST_BUILD BASE_DIRECTORY "${CMAKE_BINARY_DIR}")
    cmake_path(RELATIVE_PATH stem BASE_DIRECTORY "${CMAKE_BINARY_DIR}" OUTPUT_VARIABLE relative)
    cmake_path(GET stem PARENT_PATH directory)
    add_custom_target(${target}
        COMMAND "${CMAKE_COMMAND}" --build "${PLYX_HOST_BUILD}" --target ${target}
        COMMAND "${CMAKE_COMMAND}" -E make_directory "${directory}"
        COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${PLYX_HOST_BUILD}/${relative}.cpp"
            "${PLYX_HOST_BUILD}/${relative}.hpp" "${directory}"
        BYPRODUCTS "${stem}.cpp" "${stem}.hpp" USES_TERMINAL VERBATIM)
endfunction()

function(_plyx_tables_from_file stem grammar)
    cmake_path(ABSOLUTE_PATH grammar NORMALIZE)
    if(PLYX_HOST_COMMAND)
        find_program(_plyx_host "${PLYX_HOST_COMMAND}" NO_CACHE NO_CMAKE_FIND_ROOT_PATH REQUIRED)
        set(command "${_plyx_host}")
        set(program "${_plyx_host}")
    else()
        _plyx_command_to_run(command plyx::command
            "PLYX_HOST_BUILD, PLYX_HOST_COMMAND or CMAKE_CROSSCOMPILING_EMULATOR")
        set(program plyx::command)
    endif()
    set(options --no-cache)
    if(DEFINED arg_AST)
        list(APPEND options --ast ${arg_AST})
    endif()
    _plyx_add_rule("${stem}"
        COMMAND ${command} generate "${grammar}" ${options} -o "${stem}.cpp"
            --depfile "${stem}.cpp.d"
        DEPENDS "${program}" "${grammar}" ${ARGN})
endfunction()

# Builds `sources` into a program of their own, as `target` would build them. If the caller has an
# `arg_GRAMMAR`, the function adds to the Spec of that file. Otherwise it returns a Spec.
function(_plyx_tables_from_function stem target function sources checks_types)
    set(grammar "${arg_GRAMMAR}")
    if(NOT function MATCHES "^(::)?(([A-Za-z_][A-Za-z0-9_]*::)*)([A-Za-z_][A-Za-z0-9_]*)$")
        message(FATAL_ERROR "plyx_generate: FUNCTION '${function}' is not a C++ name")
    endif()
    if(grammar STREQUAL "")
        set(declaration "plyx::Spec ${CMAKE_MATCH_4}();")
    else()
        set(declaration "void ${CMAKE_MATCH_4}(plyx::Spec&);")
        cmake_path(ABSOLUTE_PATH grammar NORMALIZE)
    endif()
    set(qualified_name "${CMAKE_MATCH_2}${CMAKE_MATCH_4}")
    string(REGEX REPLACE "::$" "" namespace "${CMAKE_MATCH_2}")
    if(NOT namespace STREQUAL "")
        set(declaration "namespace ${namespace} { ${declaration} }")
    endif()
    configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/generator.cpp.in" "${stem}.main.cpp" @ONLY)

    cmake_path(GET stem FILENAME name)
    set(program ${target}_${name}_generator)
    add_executable(${program} EXCLUDE_FROM_ALL "${stem}.main.cpp" ${sources})
    set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${stem}.generator")
    # First, so that it outranks the target's plyx::runtime.
    target_link_libraries(${program} PRIVATE plyx::plyx)
    foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS COMPILE_FEATURES
            LINK_DIRECTORIES LINK_OPTIONS LINK_LIBRARIES)
        set_property(TARGET ${program} APPEND PROPERTY ${property}
            "$<TARGET_GENEX_EVAL:${target},$<TARGET_PROPERTY:${target},${property}>>")
    endforeach()
    foreach(property CXX_STANDARD CXX_EXTENSIONS)
        get_property(value TARGET ${target} PROPERTY ${property})
        if(NOT "${value}" STREQUAL "")
            set_property(TARGET ${program} PROPERTY ${property} ${value})
        endif()
    endforeach()

    _plyx_command_to_run(command ${program} "PLYX_HOST_BUILD or CMAKE_CROSSCOMPILING_EMULATOR")
    _plyx_add_rule("${stem}" COMMAND ${command} "${stem}.cpp" ${grammar}
        DEPENDS ${program} ${grammar} ${ARGN})
endfunction()

function(_plyx_command_to_run result program cure)
    set(command "$<TARGET_FILE:${program}>")
    if(CMAKE_CROSSCOMPILING)
        if(NOT CMAKE_CROSSCOMPILING_EMULATOR)
            message(FATAL_ERROR "plyx_generate: a cross build needs ${cure}")
        endif()
        list(PREPEND command ${CMAKE_CROSSCOMPILING_EMULATOR})
    endif()
    set(${result} "${command}" PARENT_SCOPE)
endfunction()

function(_plyx_add_rule stem)
    cmake_path(GET stem PARENT_PATH directory)
    cmake_path(GET stem FILENAME name)
    add_custom_command(OUTPUT "${stem}.cpp" "${stem}.hpp"
        COMMAND "${CMAKE_COMMAND}" -E make_directory "${directory}"
        ${ARGN}
        DEPFILE "${stem}.cpp.d"
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
        COMMENT "Generating ${name}" VERBATIM)
endfunction()

cmake_policy(POP)
