#include <iostream>

#include "compiler/codegen/table_source.hpp"
#include "tools/command/commands.hpp"

namespace plyx::command {

int generate(const Arguments& arguments) {
    // Read once, so that the tables and the embedded text cannot differ.
    const Source source = arguments.read_grammar();
    const bool is_converted = arguments.grammar != "-" && source.name() != arguments.grammar;
    const detail::WrittenSource written =
        detail::write_table_source(arguments.load(source), arguments.build_options(),
                                   {arguments.output,
                                    arguments.name,
                                    {{source, arguments.algorithm, arguments.start}},
                                    arguments.depfile,
                                    is_converted ? arguments.grammar : "",
                                    /*checks_types=*/false,
                                    arguments.ast});
    print_diagnostics(written.warnings);
    std::cerr << written.note;
    return success;
}

}  // namespace plyx::command
