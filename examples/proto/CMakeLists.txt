# A project of its own: copy this folder to start a tool for a language of yours.
cmake_minimum_required(VERSION 3.22)
project(proto LANGUAGES CXX)

if(NOT TARGET plyx::runtime)
    find_package(plyx 0.3 REQUIRED)
endif()

add_executable(proto main.cpp checker.cpp formatter.cpp server.cpp)
target_link_libraries(proto PRIVATE plyx::runtime plyx::lsp)
# Writes proto_tables.hpp, with the classes of the typed tree in the namespace `proto`.
plyx_generate(TARGET proto NAME proto_tables GRAMMAR proto.plyx AST proto)
