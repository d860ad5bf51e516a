# plyx_header_libraries: PEGTL, xxHash and fast_float. Only plyx's own sources include them.
add_library(plyx_header_libraries INTERFACE)

# The build machine's copies serve any compiler and any target, but the headers beside them do not.
# So each is linked into a folder that holds nothing else.
set(plyx_linked_headers "${PROJECT_BINARY_DIR}/header_libraries")
file(MAKE_DIRECTORY "${plyx_linked_headers}")
target_include_directories(plyx_header_libraries SYSTEM INTERFACE "${plyx_linked_headers}")

# `part` is the file or the folder that holds all of the library.
function(plyx_add_header_library name header part)
    set(variable PLYX_${name}_INCLUDE_DIR)
    find_path(${variable} ${header} PATHS /usr/include /usr/local/include REQUIRED
        CMAKE_FIND_ROOT_PATH_BOTH DOC "The directory that holds ${header}")
    file(CREATE_LINK "${${variable}}/${part}" "${plyx_linked_headers}/${part}" RESULT failure SYMBOLIC)
    # Windows gives most users no right to make a link.
    if(failure)
        file(COPY "${${variable}}/${part}" DESTINATION "${plyx_linked_headers}")
    endif()
endfunction()

plyx_add_header_library(PEGTL tao/pegtl.hpp tao)
plyx_add_header_library(XXHASH xxhash.h xxhash.h)
plyx_add_header_library(FAST_FLOAT fast_float/fast_float.h fast_float)
