cmake_minimum_required(VERSION 3.22)
project(tinyphp LANGUAGES CXX)
if(NOT TARGET plyx::runtime)
    find_package(plyx 0.3 REQUIRED)
endif()

add_executable(tinyphp tinyphp.cpp)
target_link_libraries(tinyphp PRIVATE plyx::runtime)
plyx_generate(TARGET tinyphp NAME php_ast GRAMMAR php.plyx AST php)
