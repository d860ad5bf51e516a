# The installed files hold only relative paths, so the tree can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/plyx)
set(staged ${PROJECT_BINARY_DIR}/installed)
get_target_property(library_type plyx TYPE)

if(library_type STREQUAL "SHARED_LIBRARY")
    file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_property(TARGET plyx_command APPEND PROPERTY INSTALL_RPATH "$ORIGIN/${bin_to_lib}")
    set(pc_libraries "Libs: -L\${libdir} -lplyx")
else()
    set(pc_libraries "Libs: -L\${libdir} -lplyx -lboost_regex\nRequires: fmt icu-uc icu-i18n")
endif()

install(TARGETS plyx plyx_command EXPORT plyx-targets
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ TYPE INCLUDE)
install(EXPORT plyx-targets NAMESPACE plyx:: DESTINATION ${package_dir})

configure_file(${CMAKE_CURRENT_LIST_DIR}/plyx-config.cmake.in ${staged}/plyx-config.cmake @ONLY)
# A program that was written against one release works with every later one.
write_basic_package_version_file(${staged}/plyx-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES
    ${staged}/plyx-config.cmake ${staged}/plyx-config-version.cmake
    ${CMAKE_CURRENT_LIST_DIR}/plyx-generate.cmake ${CMAKE_CURRENT_LIST_DIR}/generator.cpp.in
    DESTINATION ${package_dir})

cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX
    BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig OUTPUT_VARIABLE pc_to_prefix)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR
    BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX} OUTPUT_VARIABLE prefix_to_include)
configure_file(${CMAKE_CURRENT_LIST_DIR}/plyx.pc.in ${staged}/plyx.pc @ONLY)
install(FILES ${staged}/plyx.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
