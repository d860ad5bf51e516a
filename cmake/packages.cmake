# `cpack` makes a .tar.gz and, where dpkg is installed, a .deb.
set(CPACK_GENERATOR TGZ)
find_program(PLYX_DPKG_SHLIBDEPS dpkg-shlibdeps)
if(PLYX_DPKG_SHLIBDEPS)
    list(APPEND CPACK_GENERATOR DEB)
endif()

set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_VENDOR "The plyx project")
set(CPACK_PACKAGE_CONTACT "The plyx project")
set(CPACK_PACKAGE_DESCRIPTION "The library, its headers, the plyx command and a CMake package.")
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "^${PROJECT_SOURCE_DIR}/build[^/]*/")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS python3)
if(BUILD_SHARED_LIBS)
    # This also makes the package run ldconfig.
    set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
else()
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "libboost-regex-dev, libicu-dev")
endif()

include(CPack)
