# A project of its own: copy this folder to start an application that embeds a language.
cmake_minimum_required(VERSION 3.22)
project(embed LANGUAGES CXX)

set(PLYX_GIT_URL "" CACHE STRING "Fetch plyx from this repository, in place of an installed one")
set(PLYX_GIT_TAG main CACHE STRING "The branch, tag or commit to fetch")

if(PLYX_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(plyx GIT_REPOSITORY "${PLYX_GIT_URL}" GIT_TAG "${PLYX_GIT_TAG}")
    FetchContent_MakeAvailable(plyx)
elseif(NOT TARGET plyx::runtime)
    find_package(plyx 0.3 REQUIRED)
endif()

add_executable(embed main.cpp filter.cpp)
target_link_libraries(embed PRIVATE plyx::runtime)
plyx_generate(TARGET embed NAME filter_tables SOURCES filter.cpp FUNCTION filter_spec CHECK_TYPES)
