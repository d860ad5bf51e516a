// The commands that run a grammar on inputs. Warnings about the grammar are for `check`.
#include <algorithm>
#include <iostream>
#include <stdexcept>

#include "api/spec_data.hpp"
#include "api/taken_tokens.hpp"
#include "commands.hpp"
#include "front/front.hpp"
#include "grammar/definition.hpp"
#include "streamed_input.hpp"
#include "text/escape.hpp"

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

// A parser that builds nothing needs little of its input at a time. Under GLR it needs it all.
bool can_only_recognize(const detail::Definition& definition) {
    return definition.algorithm != Algorithm::glr;
}

int parse_one(const Parser<void>& recognizer, const std::string& path, const Arguments& arguments) {
    int status = bad_call;
    try {
        StreamedInput input(path, arguments.verbatim);
        const Result<void> result =
            recognizer.try_parse_stream(input.text(), input.name(), arguments.limits.parse);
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
        const ParserBase parser = can_only_recognize(definition)
                                      ? ParserBase(spec.build<void>(building))
                                      : ParserBase(spec.build_tree(building));
        StreamedInput input(path, arguments.verbatim);
        errors = detail::visit_taken_tokens(parser, input.text(), input.name(), options, print);
    } else {
        const Lexer lexer = spec.build_lexer(building);
        StreamedInput input(path, arguments.verbatim);
        TokenRange tokens = lexer.try_tokenize_stream(input.text(), input.name(), options);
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
    if (arguments.quiet && !arguments.repair && can_only_recognize(detail::definition_of(spec))) {
        return parse_all(spec.build<void>(arguments.build_options()), arguments);
    }
    return parse_all(spec.build_tree(arguments.build_options()), arguments);
}

}  // namespace plyx::command
