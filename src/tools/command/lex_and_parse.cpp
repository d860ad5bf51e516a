// The commands that run a grammar on inputs. Warnings about the grammar are for `check`.
#include <algorithm>
#include <iostream>
#include <stdexcept>

#include "api/front.hpp"
#include "api/spec_data.hpp"
#include "api/taken_tokens.hpp"
#include "frontend/resolve/definition.hpp"
#include "plyx/names.hpp"
#include "support/text/escape.hpp"
#include "tools/command/commands.hpp"
#include "tools/command/streamed_input.hpp"

namespace plyx::command {
namespace {

std::vector<std::string> inputs_of(const Arguments& arguments) {
    return arguments.inputs.empty() ? std::vector<std::string>{"-"} : arguments.inputs;
}

Spec load_with_lexer(const Arguments& arguments) {
    if (arguments.grammar == "-" && std::ranges::count(inputs_of(arguments), "-") != 0)
        throw std::runtime_error("standard input cannot be both the GRAMMAR and an INPUT");
    return arguments.load_with_lexer();
}

// Whether the input can be checked by a parser that builds no tree, and so needs little memory. A
// GLR parser keeps all of its input anyway, and a program's own Spec would run its actions.
bool can_only_recognize(const detail::Definition& definition, const Arguments& arguments) {
    return arguments.own_spec == nullptr && definition.algorithm != Algorithm::glr &&
           !definition.prefers_first;
}

int parse_one(const Parser<void>& recognizer, const std::string& path, const Arguments& arguments) {
    int status = bad_call;
    try {
        StreamedInput input(path, arguments.verbatim);
        const Result<void> result = recognizer.try_parse_stream(input.text(), input.name(),
                                                                verbatim, arguments.limits.parse);
        print_diagnostics(result.diagnostics());
        status = result.ok() ? success : bad_input;
    } catch (const FileError& error) {
        print_diagnostics(error.diagnostics());
    }
    return status;
}

int parse_one(const Parser<Tree>& parser, const std::string& path, const Arguments& arguments) {
    int status = bad_call;
    try {
        Options options = arguments.limits.parse;
        options.repair = arguments.repair;
        const Result<Tree> result = parser.try_parse(read_input(path, arguments.verbatim), options);
        print_diagnostics(result.diagnostics());
        status = result.ok() ? success : bad_input;
        if (result.has_value() && !arguments.quiet) {
            result.value().print(std::cout,
                                 arguments.json  ? Tree::Format::json
                                 : arguments.dot ? Tree::Format::dot
                                                 : Tree::Format::text,
                                 arguments.limits.max_repeats);
            return status;
        }
    } catch (const FileError& error) {
        print_diagnostics(error.diagnostics());
    } catch (const ParseError& too_large) {
        print_diagnostics(too_large.diagnostics());
        status = bad_input;
    }
    if (arguments.json) std::cout << "null\n";
    return status;
}

using Name = Names::Name;

// Prints each use of a name, and where it is defined.
int print_names(const ParserBase& parser, const std::string& path, const Arguments& arguments) {
    const auto place_of = [](const Name& name) {
        const auto [line, column] = name.position();
        return std::to_string(line) + ':' + std::to_string(column);
    };
    try {
        Options options = arguments.limits.parse;
        options.repair = arguments.repair;
        const Names names(parser, read_input(path, arguments.verbatim), options);
        print_diagnostics(names.errors());
        print_diagnostics(names.warnings());
        for (const Name& name : arguments.quiet ? std::vector<Name>() : names.all()) {
            if (name.is_definition()) continue;
            const std::optional<Name> definition = name.definition();
            std::cout << place_of(name) << ' ' << detail::printable(name.text()) << ' '
                      << (definition ? place_of(*definition) : "-") << '\n';
        }
        return names.errors().empty() ? success : bad_input;
    } catch (const FileError& error) {
        print_diagnostics(error.diagnostics());
        return bad_call;
    }
}

int print_all_names(const Spec& spec, const Arguments& arguments) {
    const Parser<Tree> parser = spec.build_tree(arguments.build_options());
    if (detail::definition_of(spec).names.empty())
        throw std::runtime_error("--names needs a grammar with %define or %declare, and %refer");
    int status = success;
    for (const std::string& path : inputs_of(arguments))
        status = std::max(status, print_names(parser, path, arguments));
    return status;
}

template <class T>
int parse_all(const Parser<T>& parser, const Arguments& arguments) {
    int status = success;
    for (const std::string& path : inputs_of(arguments))
        status = std::max(status, parse_one(parser, path, arguments));
    return status;
}

}  // namespace

int lex(const Arguments& arguments) {
    const Spec spec = load_with_lexer(arguments);
    const auto print = [&](const Token& token) {
        if (arguments.json) {
            std::cout << R"({"symbol":)" << detail::json_string(token.symbol()) << ','
                      << detail::json_token_fields(token.text(), token.offset(), token.position())
                      << "}\n";
        } else {
            std::cout << token << '\n';
        }
    };
    const std::string path = inputs_of(arguments).front();
    const Options& options = arguments.limits.parse;
    const BuildOptions building = arguments.build_options();
    std::vector<Diagnostic> errors;
    if (const detail::Definition definition = detail::definition_of(spec);
        definition.contextual && !definition.alternatives.empty()) {
        const ParserBase parser = can_only_recognize(definition, arguments)
                                      ? ParserBase(spec.build<void>(building))
                                      : ParserBase(spec.build_tree(building));
        StreamedInput input(path, arguments.verbatim);
        errors = detail::visit_taken_tokens(parser, input.text(), input.name(), options, print);
    } else {
        const Lexer lexer = spec.build_lexer(building);
        StreamedInput input(path, arguments.verbatim);
        TokenRange tokens =
            lexer.try_tokenize_stream(input.text(), input.name(), verbatim, options);
        for (const Token& token : tokens) {
            print(token);
            if (!std::cout) break;
        }
        errors = tokens.diagnostics();
    }
    print_diagnostics(errors);
    return errors.empty() ? success : bad_input;
}

int parse(const Arguments& arguments) {
    const Spec spec = load_with_lexer(arguments);
    if (arguments.names) return print_all_names(spec, arguments);
    if (arguments.quiet && !arguments.repair &&
        can_only_recognize(detail::definition_of(spec), arguments)) {
        // No tree is printed, so its form does not matter.
        BuildOptions building = arguments.build_options();
        building.raw_tree = building.trivia = false;
        return parse_all(spec.build<void>(building), arguments);
    }
    return parse_all(spec.build_tree(arguments.build_options()), arguments);
}

}  // namespace plyx::command
