# plyx_header_libraries: PEGTL, xxHash and fast_float. Only plyx's own sources include them.
add_library(plyx_header_libraries INTERFACE)

# `part` is the file or the folder that holds all of the library.
function(plyx_add_header_library name header part)
    set(variable PLYX_${name}_INCLUDE_DIR)
    find_path(${variable} ${header} PATHS /usr/include /usr/local/include REQUIRED
        CMAKE_FIND_ROOT_PATH_BOTH DOC "The directory that holds ${header}")
    set(directory "${${variable}}")
    if(CMAKE_CROSSCOMPILING)
        # The build machine's headers serve any target, but those beside them do not.
        set(directory "${PROJECT_BINARY_DIR}/header_libraries")
        file(COPY "${${variable}}/${part}" DESTINATION "${directory}" FOLLOW_SYMLINK_CHAIN)
    endif()
    target_include_directories(plyx_header_libraries SYSTEM INTERFACE "${directory}")
endfunction()

plyx_add_header_library(PEGTL tao/pegtl.hpp tao)
plyx_add_header_library(XXHASH xxhash.h xxhash.h)
plyx_add_header_library(FAST_FLOAT fast_float/fast_float.h fast_float)
