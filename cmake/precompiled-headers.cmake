# Makes `target` precompile the standard headers that most units include, and the remaining
# arguments. Another target with the same flags can then take them with REUSE_FROM.
#
# plyx's own headers are left out, since compilers give no warnings for precompiled ones.
function(plyx_precompile_headers target)
    target_precompile_headers(${target} PRIVATE
        <algorithm> <array> <filesystem> <functional> <map> <memory> <optional> <set> <span>
        <sstream> <string> <unordered_map> <vector> ${ARGN})
    # Without this, clang refuses a copy that ccache has kept from an earlier build.
    target_compile_options(${target} PRIVATE
        "$<$<CXX_COMPILER_ID:Clang,AppleClang>:SHELL:-Xclang -fno-pch-timestamp>")
endfunction()
