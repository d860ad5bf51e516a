// `plyx convert`: a flex scanner, a Bison grammar or both, as a `.plyx` file.
#include "convert/convert.hpp"

#include <iostream>
#include <utility>

#include "commands.hpp"
#include "notation/grammar_file.hpp"

namespace plyx::command {

std::string converted(const std::optional<Source>& scanner, const std::optional<Source>& parser) {
    detail::Diagnostics warnings;
    std::string text = detail::convert_to_plyx(scanner, parser, warnings);
    print_diagnostics(warnings.all());
    return text;
}

int convert(const Arguments& arguments) {
    using detail::Notation;
    std::optional<Source> scanner;
    std::optional<Source> parser = read_input(arguments.grammar);
    const Notation first = detail::notation_by_name(arguments.grammar);
    if (!arguments.inputs.empty()) scanner = read_input(arguments.inputs.front());
    if (first == Notation::flex || (scanner && first != Notation::bison))
        std::swap(scanner, parser);
    const std::string text = converted(scanner, parser);
    std::cout << text << std::flush;
    // flex has no limit to the size of its automaton, so only a build can tell.
    if (scanner) Spec::load(Source("the result", text)).build_lexer({.cache = false});
    return success;
}

}  // namespace plyx::command
