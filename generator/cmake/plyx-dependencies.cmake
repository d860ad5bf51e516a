# Finds the libraries that libplyx links, for its own build and for that of a project that uses it.
# `need` is REQUIRED or QUIET.
#
# Sets PLYX_DEPENDENCY_VERSIONS to the versions found, as far as compiled names depend on them.
macro(plyx_find_dependencies need)
    find_package(Boost 1.74 CONFIG ${need} COMPONENTS regex)
    find_package(ICU ${need} COMPONENTS uc i18n data)
    set(PLYX_DEPENDENCY_VERSIONS "")
    if(TARGET Boost::regex AND Boost_FOUND)
        list(APPEND PLYX_DEPENDENCY_VERSIONS "Boost ${Boost_VERSION_MAJOR}.${Boost_VERSION_MINOR}")
    endif()
    if(ICU_FOUND)
        string(REGEX MATCH "^[0-9]+" _plyx_major "${ICU_VERSION}")
        list(APPEND PLYX_DEPENDENCY_VERSIONS "ICU ${_plyx_major}")
    endif()
endmacro()
