# The installed files hold only relative paths, so the tree can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/plyx)
set(staged ${PROJECT_BINARY_DIR}/installed)
get_target_property(library_type plyx_runtime TYPE)

install(DIRECTORY include/ TYPE INCLUDE)
install(TARGETS plyx_runtime EXPORT plyx-runtime-targets
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT plyx-runtime-targets NAMESPACE plyx:: DESTINATION ${package_dir})

cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX
    BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig OUTPUT_VARIABLE pc_to_prefix)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR
    BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX} OUTPUT_VARIABLE prefix_to_include)

function(plyx_install_pkg_config pc_name pc_libraries pc_requires)
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/plyx.pc.in ${staged}/${pc_name}.pc @ONLY)
    install(FILES ${staged}/${pc_name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

plyx_install_pkg_config(plyx-runtime -lplyx_runtime "")

if(NOT PLYX_RUNTIME_ONLY)
    install(TARGETS plyx_command EXPORT plyx-runtime-targets)
    install(TARGETS plyx_lsp EXPORT plyx-runtime-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(TARGETS plyx EXPORT plyx-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(TARGETS plyx_backtracking EXPORT plyx-backtracking-targets)
    install(EXPORT plyx-targets NAMESPACE plyx:: DESTINATION ${package_dir})
    install(EXPORT plyx-backtracking-targets NAMESPACE plyx:: DESTINATION ${package_dir})
    get_directory_property(boost_flag DIRECTORY src DEFINITION boost_regex_flag)
    plyx_install_pkg_config(plyx-lsp "-lplyx_lsp -pthread" "")
    plyx_install_pkg_config(plyx-backtracking "-lplyx_backtracking ${boost_flag}"
        "plyx-runtime icu-uc icu-i18n")
    if(library_type STREQUAL "SHARED_LIBRARY")
        plyx_install_pkg_config(plyx -lplyx "")
        # The installed command finds the library by its own place.
        cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR
            BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR} OUTPUT_VARIABLE bin_to_lib)
        set_property(TARGET plyx_command APPEND PROPERTY INSTALL_RPATH
            $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${bin_to_lib})
    else()
        plyx_install_pkg_config(plyx "-lplyx ${boost_flag}" "icu-uc icu-i18n")
    endif()
    get_directory_property(built_with DIRECTORY src DEFINITION PLYX_DEPENDENCY_VERSIONS)
endif()

configure_file(${CMAKE_CURRENT_LIST_DIR}/plyx-config.cmake.in ${staged}/plyx-config.cmake @ONLY)
# A project that asks for one release gets any later one.
write_basic_package_version_file(${staged}/plyx-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES
    ${staged}/plyx-config.cmake ${staged}/plyx-config-version.cmake
    ${CMAKE_CURRENT_LIST_DIR}/plyx-generate.cmake ${CMAKE_CURRENT_LIST_DIR}/generator.cpp.in
    ${CMAKE_CURRENT_LIST_DIR}/plyx-dependencies.cmake
    DESTINATION ${package_dir})
