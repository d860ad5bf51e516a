# Writes the linker's version script that leaves a shared library only its interface: namespace
# plyx, and those functions and classes of plyx::detail that the public headers spell out.
function(plyx_write_exports script)
    set(names "[!6]" "6[!d]" "6detail[0-9]engine_")
    list(APPEND names 6detail15next_code_point)  # for plyx::backtracking, which is linked apart
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/*.hpp)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
    foreach(header IN LISTS headers)
        file(READ ${header} text)
        string(REGEX REPLACE "[][;]" "!" text "${text}")  # These would break a list.
        # What stands in a namespace starts its line.
        string(REGEX MATCHALL "\n(class|struct) [A-Za-z0-9]+[^!{\n]*{" classes "${text}")
        string(REGEX MATCHALL "\n[A-Za-z!][^(=\n]* [a-z0-9_]+\\(" functions "${text}")
        list(TRANSFORM classes REPLACE "\n[a-z]+ ([A-Za-z0-9]+).*" "\\1")
        list(TRANSFORM functions REPLACE ".* ([a-z0-9_]+)\\(" "\\1")
        foreach(name IN LISTS classes functions)
            string(LENGTH ${name} length)
            list(APPEND names 6detail${length}${name})
        endforeach()
    endforeach()
    list(REMOVE_DUPLICATES names)

    # The starts of mangled names: functions, qualified members, and the data of polymorphic types.
    set(patterns "")
    foreach(name IN LISTS names)
        foreach(start _ZN "_ZN[KRO]" "_ZNK[RO]" "_ZT[ISV]N")
            string(APPEND patterns "    ${start}4plyx${name}*;\n")
        endforeach()
    endforeach()
    file(CONFIGURE OUTPUT ${script} CONTENT "{\nglobal:\n${patterns}local:\n    *;\n};\n")
endfunction()
