# Two whole libraries are made of the same objects: plyx, and plyx_runtime, which builds no tables.
set(builder_folders builder convert cures emit explain flex lr regex report)
# What every program links, but runs only once for a language or an error, is compiled for size.
set(cold
    "(foresight|language|platform|recovery|tables)/"
    "api/(bind_|built|completion|reflection|result|spec|stream|taken_tokens|token_handle|twin)"
    "input/(run|symbol_names|text_block|window)"
    "lex/(illegal_text|inflow|second_look|state_repair|tokenizer_stream)"
    parse/program parse/sure_moves patterns/rule_patterns
    "repair/(ending|mender|recognizer|repair|scout_table|search|skip|splice|terminal|upcoming)"
    "scan/(byte_|outcomes|suspects|unclosed)"
    "text/(cancel|character_escape|chunk_reader|compose|diagnostic|escape|excerpt|file|place|source|wording)"
    types/type_name "values/(fit|natural_types|stack_needs|type_check)")

include(${PROJECT_SOURCE_DIR}/generator/cmake/header-libraries.cmake)
if(NOT PLYX_RUNTIME_ONLY)
    include(${PROJECT_SOURCE_DIR}/generator/cmake/plyx-dependencies.cmake)
    plyx_find_dependencies(REQUIRED)
    find_package(nlohmann_json 3 REQUIRED)
    # As headers, so that it suits any standard library. A parent project's own is taken as it is.
    if(NOT TARGET fmt::fmt-header-only)
        find_package(fmt REQUIRED)
    endif()
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    if(folder IN_LIST builder_folders OR source STREQUAL platform/writing.cpp)
        list(APPEND builder_sources ${source})
    elseif(folder STREQUAL lsp OR source STREQUAL platform/private_output.cpp)
        list(APPEND lsp_sources ${source})
    elseif(folder MATCHES "^(authoring|cases)$")
        list(APPEND command_sources ${source})
    elseif(folder MATCHES "^(backtracking|no_builder)$")
        list(APPEND ${folder}_sources ${source})
    else()
        list(APPEND core_sources ${source})
    endif()
endforeach()
set(cold_sources ${core_sources})
foreach(pattern IN LISTS cold)
    list(FILTER core_sources EXCLUDE REGEX "^${pattern}")
endforeach()
list(REMOVE_ITEM cold_sources ${core_sources})

# Makes the object library plyx_NAME_objects of the files in NAME_sources.
function(plyx_add_objects name)
    set(target plyx_${name}_objects)
    add_library(${target} OBJECT ${${name}_sources})
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include .)
    target_link_libraries(${target} PRIVATE plyx_header_libraries ${ARGN})
    # Position-independent, so that a static library can go into a plugin. Calls within it stay
    # direct, and the linker can drop each function that a program does not use.
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    if(NOT WIN32)
        target_compile_options(${target} PRIVATE
            -fno-semantic-interposition -ffunction-sections -fdata-sections)
    endif()
    # Each folder is one unit, which halves the time to build. Private names are unique only in one.
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${PLYX_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS ${name}_sources)
        cmake_path(GET source PARENT_PATH folder)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
    endforeach()
endfunction()

# Makes a library of the objects with these names.
function(plyx_add_library target type)
    list(TRANSFORM ARGN REPLACE ".+" "$<TARGET_OBJECTS:plyx_\\0_objects>" OUTPUT_VARIABLE objects)
    add_library(${target} ${type} ${objects})
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    set_target_properties(${target} PROPERTIES
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    if(type STREQUAL SHARED AND NOT APPLE AND NOT WIN32)
        target_link_options(${target} PRIVATE "LINKER:--version-script=${exports}" LINKER:--gc-sections)
        set_property(TARGET ${target} PROPERTY LINK_DEPENDS ${exports})
    endif()
endfunction()

if(BUILD_SHARED_LIBS)
    set(library_type SHARED)
    set(exports ${CMAKE_CURRENT_BINARY_DIR}/exports.map)
    include(${PROJECT_SOURCE_DIR}/generator/cmake/exports.cmake)
    plyx_write_exports(${exports})
else()
    set(library_type STATIC)
endif()

plyx_add_objects(core)
plyx_add_objects(cold)
target_compile_options(plyx_cold_objects PRIVATE $<$<CONFIG:Release,RelWithDebInfo>:-Os>
    $<$<AND:$<CONFIG:Release>,$<PLATFORM_ID:Linux>>:-fno-asynchronous-unwind-tables>)
plyx_add_objects(no_builder)
# The linker keeps its first copy of an inline function, and the cold ones are smaller.
plyx_add_library(plyx_runtime ${library_type} cold core no_builder)
add_library(plyx::runtime ALIAS plyx_runtime)
set_target_properties(plyx_runtime PROPERTIES EXPORT_NAME runtime)
target_link_options(plyx_runtime INTERFACE
    $<IF:$<PLATFORM_ID:Darwin>,LINKER:-dead_strip,LINKER:--gc-sections>)

if(NOT PLYX_RUNTIME_ONLY)
    set(boost_and_icu Boost::regex ICU::i18n ICU::uc ICU::data)
    plyx_add_objects(backtracking ${boost_and_icu})
    plyx_add_objects(builder ICU::uc fmt::fmt-header-only nlohmann_json::nlohmann_json)
    plyx_add_library(plyx ${library_type} cold core builder backtracking)
    add_library(plyx::plyx ALIAS plyx)
    target_link_libraries(plyx PRIVATE ${boost_and_icu})

    # The command and the tests also call what a shared library hides.
    if(BUILD_SHARED_LIBS)
        plyx_add_library(plyx_internal STATIC cold core builder backtracking)
        target_link_libraries(plyx_internal PRIVATE ${boost_and_icu})
    else()
        add_library(plyx_internal ALIAS plyx)
    endif()

    # A program on the runtime loads Boost and ICU only if its tables name the backtracker.
    plyx_add_library(plyx_backtracking STATIC backtracking)
    add_library(plyx::backtracking ALIAS plyx_backtracking)
    set_target_properties(plyx_backtracking PROPERTIES EXPORT_NAME backtracking)
    list(TRANSFORM boost_and_icu REPLACE ".+" "$<TARGET_LINKER_FILE:\\0>" OUTPUT_VARIABLE files)
    if(NOT APPLE AND NOT WIN32)
        set(files -Wl,--push-state,--as-needed ${files} -Wl,--pop-state)
    endif()
    target_link_libraries(plyx_backtracking INTERFACE ${files})
    target_link_libraries(plyx_runtime INTERFACE $<TARGET_NAME_IF_EXISTS:plyx::backtracking>)

    # The language server brings plyx::plyx, unless the program names plyx::runtime beside it.
    find_package(Threads REQUIRED)
    plyx_add_objects(lsp nlohmann_json::nlohmann_json Threads::Threads)
    set(lsp_parts lsp)
    if(BUILD_SHARED_LIBS)
        # A shared library hides these.
        set(lsp_text_sources text/compose.cpp text/escape.cpp text/unicode.cpp text/utf8.cpp text/wording.cpp)
        plyx_add_objects(lsp_text)
        list(APPEND lsp_parts lsp_text)
    endif()
    plyx_add_library(plyx_lsp STATIC ${lsp_parts})
    add_library(plyx::lsp ALIAS plyx_lsp)
    set_target_properties(plyx_lsp PROPERTIES EXPORT_NAME lsp)
    set(names_runtime $<IN_LIST:plyx::runtime,$<TARGET_PROPERTY:LINK_LIBRARIES>>)
    target_link_libraries(plyx_lsp INTERFACE
        $<IF:${names_runtime},plyx::runtime,plyx::plyx> ${CMAKE_THREAD_LIBS_INIT})

    plyx_add_objects(command)
    if(NOT PROJECT_IS_TOP_LEVEL AND NOT PLYX_INSTALL)
        set_target_properties(plyx_lsp plyx_lsp_objects plyx_command_objects
            PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
endif()

# Packing a few numbers into a vector only to store them delays the loads that follow.
set_source_files_properties(
    lex/token_batches.cpp lex/tokenizer.cpp parse/driver_loop.cpp scan/lanes.cpp tree/tree_builder.cpp
    PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang>:-fno-tree-slp-vectorize>)
