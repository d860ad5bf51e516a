# The peers are built with the same compiler and flags as plyx, but without its warnings.
foreach(tool flex bison re2c lemon)
    find_program(${tool}_program ${tool} REQUIRED)
endforeach()
find_package(Threads REQUIRED)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set(here ${CMAKE_CURRENT_SOURCE_DIR})
add_custom_target(benchmarks DEPENDS plyx_command)

function(add_benchmark name)
    add_executable(${name} EXCLUDE_FROM_ALL ${ARGN})
    target_compile_features(${name} PRIVATE cxx_std_20)
    add_dependencies(benchmarks ${name})
endfunction()

# Make would run a rule once for each target that needs it, all at once, so this one goes first.
add_custom_target(benchmark_sources)
function(generate output input)
    add_custom_command(OUTPUT ${output} COMMAND ${ARGN} DEPENDS ${input} VERBATIM)
    set_source_files_properties(${output} PROPERTIES HEADER_FILE_ONLY ON)
    target_sources(benchmark_sources PRIVATE ${output})
endfunction()

function(add_peer name main scanner parser)
    file(GENERATE OUTPUT ${name}.cpp CONTENT "#include \"${here}/peers/${main}_main.inc\"\n")
    add_benchmark(${name} ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp ${scanner} ${parser})
    target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
    target_compile_definitions(${name} PRIVATE SCANNER="${scanner}" PARSER="${parser}" ${ARGN})
    target_compile_options(${name} PRIVATE -w)
    add_dependencies(${name} benchmark_sources)
endfunction()

foreach(l json expr php c)
    set(from ${here}/${l})
    generate(${l}.flex.c ${from}/scanner.l ${flex_program} -o ${l}.flex.c ${from}/scanner.l)
    generate(${l}.full.c ${from}/scanner.l ${flex_program} -Cf -o ${l}.full.c ${from}/scanner.l)
    generate(${l}.pure.c ${from}/scanner.l ${flex_program} -R -o ${l}.pure.c ${from}/scanner.l)
    generate(${l}.re2c.c ${from}/scanner.re ${re2c_program} -b -o ${l}.re2c.c ${from}/scanner.re)
    generate(${l}.bison.c "${from}/parser.y;peers/bison_head.y"
        ${CMAKE_COMMAND} -E cat ${here}/peers/bison_head.y ${from}/parser.y > ${l}.y
        COMMAND ${bison_program} -Wnone -o ${l}.bison.c ${l}.y)
    add_peer(${l}_flex bison ${l}.flex.c ${l}.bison.c)
    add_peer(${l}_full bison ${l}.full.c ${l}.bison.c)
    add_peer(${l}_re2c bison ${l}.re2c.c ${l}.bison.c RE2C)
    if(NOT l STREQUAL c)
        add_peer(${l}_tree bison ${l}.flex.c ${l}.bison.c TREE)
    endif()
    if(EXISTS ${from}/parser.lemon)
        generate(${l}.c ${from}/parser.lemon ${CMAKE_COMMAND} -E copy ${from}/parser.lemon ${l}.lemon
            COMMAND ${lemon_program} -q ${l}.lemon)
        add_peer(${l}_lemon lemon ${l}.re2c.c ${l}.c RE2C)
        add_peer(${l}_pure bison ${l}.pure.c ${l}.bison.c REENTRANT)
    endif()
endforeach()

# The peers of a real language are written from its plyx grammar.
foreach(writer plain_writer bison_writer)
    add_benchmark(${writer} peers/${writer}.cpp)
    target_include_directories(${writer} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(${writer} PRIVATE plyx::plyx fmt::fmt-header-only)
    target_compile_options(${writer} PRIVATE -O0)
endforeach()
foreach(l json expr php lua)
    set(${l}_grammar ${here}/${l}/${l}.plyx)
endforeach()
set(sql_grammar ${CMAKE_CURRENT_BINARY_DIR}/sql.plyx)
set(sqlite ${PROJECT_SOURCE_DIR}/examples/languages/sqlite.plyx)
generate(${sql_grammar} "plain_writer;${sqlite};sql/tokens.plyx"
    plain_writer ${sqlite} ${here}/sql/tokens.plyx ${sql_grammar})
foreach(l lua sql)
    set(from ${here}/${l})
    generate("${l}.bison.c;${l}.flex.c;${l}.full.c"
        "bison_writer;${${l}_grammar};${from}/scanner.l;peers/bison_head.y"
        bison_writer ${${l}_grammar} ${from}/scanner.l ${l}.rules.y ${l}.l
        COMMAND ${CMAKE_COMMAND} -E cat ${here}/peers/bison_head.y ${l}.rules.y > ${l}.y
        COMMAND ${bison_program} -Wnone -o ${l}.bison.c ${l}.y
        COMMAND ${flex_program} -o ${l}.flex.c ${l}.l
        COMMAND ${flex_program} -Cf -o ${l}.full.c ${l}.l)
    add_peer(${l}_flex bison ${l}.flex.c ${l}.bison.c)
    add_peer(${l}_full bison ${l}.full.c ${l}.bison.c)
    add_peer(${l}_tree bison ${l}.flex.c ${l}.bison.c TREE)
endforeach()
find_package(Lua 5.4 EXACT REQUIRED)
add_benchmark(with_lua peers/with_lua.cpp)
target_include_directories(with_lua SYSTEM PRIVATE ${LUA_INCLUDE_DIR})
target_link_libraries(with_lua PRIVATE ${LUA_LIBRARIES})
# Its scanner uses SSE2.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    add_benchmark(lua_by_hand peers/lua_by_hand.cpp)
endif()

add_benchmark(with_plyx with_plyx.cpp specs.cpp)
target_link_libraries(with_plyx PRIVATE plyx::plyx Threads::Threads)
set_target_properties(with_plyx PROPERTIES UNITY_BUILD OFF)  # so that lint needs no generated source
target_compile_definitions(with_plyx PRIVATE SQL_GRAMMAR="${sql_grammar}")
foreach(l json expr php lua sql)
    plyx_generate(TARGET with_plyx NAME ${l}_tables SOURCES specs.cpp FUNCTION ${l}_spec
        DEPENDS ${${l}_grammar})
    add_dependencies(with_plyx_${l}_tables_source benchmark_sources)
endforeach()
plyx_generate(TARGET with_plyx NAME example_lua_tables
    GRAMMAR ${PROJECT_SOURCE_DIR}/examples/languages/lua.plyx)
if(PLYX_BUILD_EXAMPLES)
    add_dependencies(benchmarks pyoutline)
endif()
add_benchmark(with_g4 with_g4.cpp)
target_link_libraries(with_g4 PRIVATE plyx::plyx)
add_benchmark(files_to_trees files_to_trees.cpp)
target_link_libraries(files_to_trees PRIVATE plyx::plyx)
add_benchmark(with_pegtl peers/with_pegtl.cpp)
target_link_libraries(with_pegtl PRIVATE plyx_header_libraries)
add_benchmark(with_rapidjson peers/with_rapidjson.cpp)
