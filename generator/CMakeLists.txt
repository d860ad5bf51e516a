find_package(CLI11 2 REQUIRED)
if(NOT TARGET fmt::fmt-header-only)
    find_package(fmt REQUIRED)
endif()
find_package(nlohmann_json 3 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(plyx_command ${sources})
add_executable(plyx::command ALIAS plyx_command)
set_target_properties(plyx_command PROPERTIES OUTPUT_NAME plyx EXPORT_NAME command
    UNITY_BUILD ${PLYX_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(plyx_command PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(plyx_command PRIVATE plyx_command_objects plyx_lsp_objects plyx_internal
    CLI11::CLI11 fmt::fmt-header-only nlohmann_json::nlohmann_json)
target_compile_definitions(plyx_command PRIVATE PLYX_VERSION="${PROJECT_VERSION}")

if(PROJECT_IS_TOP_LEVEL OR PLYX_INSTALL)
    add_subdirectory(ply2plyx)
else()
    # A parent project builds the command only if it generates tables from a file.
    set_target_properties(plyx_command PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
