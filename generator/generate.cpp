#include "commands.hpp"
#include "emit/table_source.hpp"

namespace plyx::command {

int generate(const Arguments& arguments) {
    // Read once, so that the tables and the embedded text cannot differ.
    const Source source = arguments.read_grammar();
    const bool is_converted = arguments.grammar != "-" && source.name() != arguments.grammar;
    print_diagnostics(detail::write_table_source(arguments.load(source), arguments.build_options(),
                                                 {arguments.output,
                                                  arguments.name,
                                                  {{source, arguments.algorithm, arguments.start}},
                                                  arguments.depfile,
                                                  is_converted ? arguments.grammar : ""}));
    return success;
}

}  // namespace plyx::command
