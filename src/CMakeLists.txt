find_package(Boost 1.74 REQUIRED COMPONENTS regex)
find_package(ICU REQUIRED COMPONENTS uc i18n data)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
find_package(pegtl 3 REQUIRED)
find_path(PLYX_XXHASH_INCLUDE_DIR xxhash.h REQUIRED DOC "The directory of xxhash.h")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(plyx ${sources})
add_library(plyx::plyx ALIAS plyx)
target_compile_features(plyx PUBLIC cxx_std_20)
target_include_directories(plyx
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(plyx SYSTEM PRIVATE ${PLYX_XXHASH_INCLUDE_DIR})
target_link_libraries(plyx PRIVATE
    Boost::regex ICU::uc ICU::i18n ICU::data fmt::fmt
    $<BUILD_INTERFACE:taocpp::pegtl> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# Position-independent, so that the static library can go into a plugin. Calls within the library
# stay direct.
set_target_properties(plyx PROPERTIES
    POSITION_INDEPENDENT_CODE ON
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_compile_options(plyx PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-fno-semantic-interposition>)

# Each folder is one unit, which halves the time to build. Private names are unique only within one.
set_target_properties(plyx PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
endforeach()

# Packing a few numbers into a vector only to store them delays the loads that follow.
set_source_files_properties(parse/driver_loop.cpp lex/token_batches.cpp tree/tree_builder.cpp
    PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang>:-fno-tree-slp-vectorize>)
