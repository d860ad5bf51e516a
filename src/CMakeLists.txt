# The libraries are unions of the groups in this folder. A group uses only those before it, which
# tests/architecture checks. plyx::runtime ends before the compiler, and plyx::plyx after it.
set(groups support model frontend runtime api compiler tools)
list(FIND groups compiler runtime_group_count)
list(SUBLIST groups 0 ${runtime_group_count} runtime_groups)

include(${PROJECT_SOURCE_DIR}/cmake/header-libraries.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/toolchain-flags.cmake)
if(NOT PLYX_RUNTIME_ONLY)
    include(${PROJECT_SOURCE_DIR}/cmake/plyx-dependencies.cmake)
    plyx_find_dependencies(REQUIRED)
    find_package(nlohmann_json 3 REQUIRED)
    # As headers, so that it suits any standard library. A parent project's own is taken as it is.
    if(NOT TARGET fmt::fmt-header-only)
        find_package(fmt REQUIRED)
    endif()
endif()

# Makes an object library with the settings of all plyx's code. The code is position-independent,
# since a static library may go into a plugin.
function(plyx_add_objects target)
    add_library(${target} OBJECT EXCLUDE_FROM_ALL)
    target_compile_features(${target} PRIVATE cxx_std_20)
    target_compile_definitions(${target} PRIVATE PLYX_VERSION="${PROJECT_VERSION}")
    # The first flag keeps calls inside the library direct. The second stops the compiler from
    # packing a few numbers into a vector only to store them, which delays the next token's loads.
    target_compile_options(${target} PRIVATE
        $<$<BOOL:${PLYX_HAS_NO_INTERPOSITION}>:-fno-semantic-interposition>
        $<$<BOOL:${PLYX_HAS_NO_SLP_VECTORIZE}>:-fno-tree-slp-vectorize>)
    if(MSVC)
        target_compile_options(${target} PRIVATE /utf-8 /bigobj)
    endif()
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include .)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON
        UNITY_BUILD ${PLYX_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0)
endfunction()

if(PLYX_PRECOMPILE_HEADERS)
    plyx_add_objects(plyx_headers)
    file(CONFIGURE OUTPUT empty.cpp CONTENT "")
    target_sources(plyx_headers PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
    plyx_precompile_headers(plyx_headers)
endif()

# Compiles the sources under `group`, and sets GROUP_objects. Each folder is one unit, which halves
# the time to build, so a private name must be unique in its folder. The remaining arguments are the
# libraries whose headers the group includes.
function(plyx_add_group group)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${group}/*.cpp)
    set(objects "")
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(RELATIVE_PATH folder)
        string(MAKE_C_IDENTIFIER plyx_${folder}_objects target)
        if(NOT TARGET ${target})
            plyx_add_objects(${target})
            target_link_libraries(${target} PRIVATE plyx_header_libraries ${ARGN})
            if(PLYX_PRECOMPILE_HEADERS)
                target_precompile_headers(${target} REUSE_FROM plyx_headers)
            endif()
            list(APPEND objects $<TARGET_OBJECTS:${target}>)
        endif()
        target_sources(${target} PRIVATE ${source})
    endforeach()
    set(${group}_objects ${objects} PARENT_SCOPE)
endfunction()

# Makes the library `target`, known to users as plyx::`name`, of the objects that follow.
function(plyx_add_library target name type)
    add_library(${target} ${type} ${ARGN})
    add_library(plyx::${name} ALIAS ${target})
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} LINKER_LANGUAGE CXX
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
endfunction()

if(BUILD_SHARED_LIBS)
    set(library_type SHARED)
else()
    set(library_type STATIC)
endif()

set(objects "")
foreach(group IN LISTS runtime_groups)
    plyx_add_group(${group})
    list(APPEND objects ${${group}_objects})
endforeach()
plyx_add_library(plyx_runtime runtime ${library_type} ${objects})
if(PLYX_RUNTIME_ONLY)
    return()
endif()

# The compiler takes the place of api/runtime_only.
set(boost_and_icu Boost::regex ICU::i18n ICU::uc ICU::data)
plyx_add_group(compiler ${boost_and_icu} fmt::fmt-header-only nlohmann_json::nlohmann_json)
list(REMOVE_ITEM objects $<TARGET_OBJECTS:plyx_api_runtime_only_objects>)
plyx_add_library(plyx plyx ${library_type} ${objects} ${compiler_objects})
target_link_libraries(plyx PRIVATE ${boost_and_icu})

# A program on the runtime loads Boost and ICU only if its tables name the backtracker. CMake may move
# a target on the link line, so each library that is a file is named as one, which keeps it between
# the two flags. Package managers make interface targets instead, and those have no file.
plyx_add_library(plyx_backtracking backtracking STATIC
    $<TARGET_OBJECTS:plyx_compiler_backtracking_objects>)
set(libraries "")
foreach(library IN LISTS boost_and_icu)
    set(is_interface $<STREQUAL:$<TARGET_PROPERTY:${library},TYPE>,INTERFACE_LIBRARY>)
    list(APPEND libraries $<${is_interface}:$<LINK_ONLY:${library}>>
        $<$<NOT:${is_interface}>:$<TARGET_LINKER_FILE:${library}>>)
endforeach()
if(PLYX_HAS_AS_NEEDED)
    set(libraries -Wl,--push-state,--as-needed ${libraries} -Wl,--pop-state)
endif()
target_link_libraries(plyx_backtracking INTERFACE ${libraries})
target_link_libraries(plyx_runtime INTERFACE $<TARGET_NAME_IF_EXISTS:plyx::backtracking>)

# Boost.Regex may be headers alone, and then pkg-config must not name a library for it.
get_target_property(boost_type Boost::regex TYPE)
get_target_property(boost_links Boost::regex INTERFACE_LINK_LIBRARIES)
if(NOT boost_type STREQUAL "INTERFACE_LIBRARY" OR boost_links MATCHES "regex")
    set(boost_regex_flag -lboost_regex)
endif()

# The tools bring plyx::plyx, unless the program names plyx::runtime beside them.
find_package(CLI11 2 REQUIRED)
find_package(Threads REQUIRED)
plyx_add_group(tools CLI11::CLI11 fmt::fmt-header-only nlohmann_json::nlohmann_json Threads::Threads)
list(REMOVE_ITEM tools_objects $<TARGET_OBJECTS:plyx_tools_objects>)
plyx_add_library(plyx_lsp lsp STATIC ${tools_objects})
set(names_runtime $<IN_LIST:plyx::runtime,$<TARGET_PROPERTY:LINK_LIBRARIES>>)
target_link_libraries(plyx_lsp INTERFACE
    $<IF:${names_runtime},plyx::runtime,plyx::plyx> ${CMAKE_THREAD_LIBS_INIT})

add_executable(plyx_command $<TARGET_OBJECTS:plyx_tools_objects>)
add_executable(plyx::command ALIAS plyx_command)
set_target_properties(plyx_command PROPERTIES OUTPUT_NAME plyx EXPORT_NAME command)
target_link_libraries(plyx_command PRIVATE plyx_lsp)

if(PROJECT_IS_TOP_LEVEL OR PLYX_INSTALL)
    add_subdirectory(tools/ply2plyx)
else()
    # A parent project builds these only if it uses them.
    set_target_properties(plyx_lsp plyx_command PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
