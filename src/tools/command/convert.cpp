// `plyx convert`: a flex scanner, a Bison grammar, both, or a grammar of ANTLR, as a `.plyx` file.
#include "tools/convert/convert.hpp"

#include <iostream>
#include <stdexcept>
#include <utility>

#include "frontend/syntax/antlr_file.hpp"
#include "frontend/syntax/grammar_file.hpp"
#include "tools/command/commands.hpp"

namespace plyx::command {
namespace {

// Turns each `%todo` line into a comment, so that the other lines keep their numbers.
std::string without_todos(std::string text) {
    for (std::size_t at = 0; (at = text.find("\n%todo ", at)) != std::string::npos;)
        text[++at] = '#';
    return text;
}

int convert_antlr(const Arguments& arguments) {
    const Source grammar = read_input(arguments.grammar);
    std::optional<Source> other_half;
    if (!arguments.inputs.empty()) other_half = read_input(arguments.inputs.front());
    detail::IncludedFiles files = detail::IncludedFiles::beside(grammar);
    detail::Diagnostics warnings;
    const std::string text =
        detail::convert_antlr_file(grammar, other_half, arguments.start, files, warnings);
    print_diagnostics(warnings.all());
    std::cout << text;
    return success;
}

}  // namespace

std::string converted(const std::optional<Source>& scanner, const std::optional<Source>& parser,
                      bool ignores_case) {
    detail::Diagnostics warnings;
    std::string text = detail::convert_to_plyx(scanner, parser, ignores_case, warnings);
    print_diagnostics(warnings.all());
    return text;
}

int convert(const Arguments& arguments) {
    using detail::Notation;
    if (detail::notation_by_name(arguments.grammar) == Notation::antlr)
        return convert_antlr(arguments);
    if (!arguments.start.empty())
        throw std::runtime_error("--start is only for a grammar of ANTLR");
    std::optional<Source> scanner;
    std::optional<Source> parser = read_input(arguments.grammar);
    const Notation first = detail::notation_by_name(arguments.grammar);
    if (!arguments.inputs.empty()) scanner = read_input(arguments.inputs.front());
    if (first == Notation::flex || (scanner && first != Notation::bison))
        std::swap(scanner, parser);
    const std::string text = converted(scanner, parser, arguments.ignores_case);
    std::cout << text << std::flush;
    // flex has no limit to the size of its automaton. Only a build shows whether plyx's is passed.
    if (scanner)
        Spec::load(Source("the result", without_todos(text))).build_lexer({.cache = false});
    return success;
}

}  // namespace plyx::command
