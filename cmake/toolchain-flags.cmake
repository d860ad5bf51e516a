# Asks the compiler and the linker which of plyx's optional flags they take.
include(CheckCXXCompilerFlag)
include(CheckLinkerFlag)

function(plyx_check_flags)
    set(CMAKE_CXX_STANDARD 20)  # The user's own flags may need it.
    check_cxx_compiler_flag(-fno-semantic-interposition PLYX_HAS_NO_INTERPOSITION)
    check_cxx_compiler_flag(-fno-tree-slp-vectorize PLYX_HAS_NO_SLP_VECTORIZE)
    check_linker_flag(CXX -Wl,--push-state,--as-needed,--pop-state PLYX_HAS_AS_NEEDED)
endfunction()

plyx_check_flags()
