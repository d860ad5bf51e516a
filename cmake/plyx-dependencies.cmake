# Finds the libraries that libplyx links, for its own build and for that of a project that uses it.
# `need` is REQUIRED or QUIET.
#
# Sets PLYX_DEPENDENCY_VERSIONS to the versions found, as far as compiled names depend on them.
# This is a function so that the caller's own variables, such as Boost_LIBRARIES, stay as they are.
function(plyx_find_dependencies need)
    find_package(Boost 1.74 CONFIG ${need} COMPONENTS regex)
    find_package(ICU ${need} COMPONENTS uc i18n data)
    set(versions "")
    if(TARGET Boost::regex AND Boost_FOUND)
        string(REGEX MATCH "^[0-9]+[.][0-9]+" release "${Boost_VERSION}")
        list(APPEND versions "Boost ${release}")
    endif()
    if(ICU_FOUND)
        string(REGEX MATCH "^[0-9]+" release "${ICU_VERSION}")
        list(APPEND versions "ICU ${release}")
    endif()
    set(PLYX_DEPENDENCY_VERSIONS ${versions} PARENT_SCOPE)
endfunction()
