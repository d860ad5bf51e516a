// `plyx check`: a grammar's counts, warnings and conflicts.
#include <fmt/format.h>

#include <iostream>

#include "api/built.hpp"
#include "api/spec_data.hpp"
#include "commands.hpp"
#include "grammar/definition.hpp"
#include "lr/conflict_wording.hpp"
#include "plyx/report.hpp"
#include "text/escape.hpp"
#include "text/wording.hpp"

namespace plyx::command {
namespace {

using detail::json_string;

template <class Range, class ToJson>
std::string json_list(const Range& items, ToJson to_json) {
    std::string text;
    for (const auto& item : items) text += (text.empty() ? "" : ",") + to_json(item);
    return '[' + text + ']';
}

std::string diagnostics_json(const std::vector<Diagnostic>& diagnostics) {
    return json_list(diagnostics, [](const Diagnostic& one) {
        return fmt::format(
            R"({{"severity":"{}","code":{},"message":{},"line":{},"column":{},"notes":{}}})",
            one.severity == Severity::error ? "error" : "warning", json_string(one.code),
            json_string(one.message), one.line, one.column, json_list(one.notes, json_string));
    });
}

std::string derivation_json(const Derivation& derivation) {
    return json_list(derivation.nodes, [](const Derivation::Node& node) {
        return fmt::format(R"({{"symbol":{},"depth":{},"leaf":{}}})", json_string(node.symbol),
                           node.depth, node.is_leaf());
    });
}

std::string example_fields(const Explanation& one) {
    constexpr std::array causes{
        "missing-precedence", "dangling-else", "only-in-lalr", "two-empty-rules",
        "ambiguity",          "lookahead",     "unknown"};
    const auto& [first, second] = one.derivations;
    return fmt::format(
        R"("example":{},"other_example":{},"ambiguous":{},"cause":"{}","notes":{},"derivations":{})",
        json_list(first.leaves(), json_string), json_list(second.leaves(), json_string),
        one.ambiguous, causes[static_cast<std::size_t>(one.cause)],
        json_list(one.notes, json_string), json_list(one.derivations, derivation_json));
}

std::string conflicts_json(const ParserBase& parser, bool with_examples) {
    const detail::Grammar& grammar = detail::Built::of(parser)->grammar();
    const auto rule_json = [&](std::size_t rule) {
        return json_string(written_rule(grammar, grammar.rules[detail::RuleId(rule)]));
    };
    const auto fields = [&](const Conflict& conflict) {
        return fmt::format(
            R"("kind":"{}","token":{},"state":{},"rules":{})",
            conflict.kind == Conflict::Kind::shift_reduce ? "shift/reduce" : "reduce/reduce",
            json_string(conflict.token), conflict.state, json_list(conflict.rules, rule_json));
    };
    if (!with_examples) {
        return json_list(parser.conflicts(),
                         [&](const Conflict& conflict) { return '{' + fields(conflict) + '}'; });
    }
    return json_list(explain_conflicts(parser), [&](const Explanation& one) {
        return fmt::format("{{{},{}}}", fields(one.conflict), example_fields(one));
    });
}

void print_check_json(const ParserBase& parser, bool with_examples) {
    const detail::Built& built = *detail::Built::of(parser);
    const detail::ParserTables& tables = built.tables.parser;
    const auto boost_json = [&](const detail::Backtracking& one) {
        return fmt::format(R"({{"rule":{},"reason":{}}})",
                           json_string(built.lexicon().rules[one.rule].name),
                           json_string(one.reason));
    };
    std::cout
        << fmt::format(
               R"({{"rules":{},"states":{},"shift_reduce":{},"reduce_reduce":{},"origin":"{}","diagnostics":{},"conflicts":{},"boost_regex":{}}})",
               built.grammar().rules.size(), tables.state_count(), tables.shift_reduce_count(),
               tables.reduce_reduce_count(), built.origin == Origin::cache ? "cache" : "built",
               diagnostics_json(built.warnings), conflicts_json(parser, with_examples),
               json_list(built.tables.lexer.backtracking, boost_json))
        << '\n';
}

void print_check_text(const ParserBase& parser, bool with_examples) {
    using detail::counted;
    const detail::Built& built = *detail::Built::of(parser);
    const detail::ParserTables& tables = built.tables.parser;
    std::vector<Diagnostic> warnings = built.warnings;
    if (with_examples) std::erase_if(warnings, detail::is_about_conflicts);  // examples repeat them
    print_diagnostics(warnings);
    if (with_examples) std::cout << conflict_examples(parser);
    for (const auto& [id, reason] : built.tables.lexer.backtracking) {
        const detail::TokenRule& rule = built.lexicon().rules[id];
        std::cout << detail::printable(fmt::format("{}: {} runs on Boost.Regex, because it has {}",
                                                   rule.place.file_and_line(), rule.name, reason))
                  << '\n';
    }
    std::cout << fmt::format("{}, {}, {} shift/reduce and {} reduce/reduce conflicts; tables {}\n",
                             counted(built.grammar().rules.size(), "rule"),
                             counted(tables.state_count(), "state"), tables.shift_reduce_count(),
                             tables.reduce_reduce_count(),
                             built.origin == Origin::cache ? "from the cache" : "built");
}

ParserBase tables_of(const Spec& spec, const Arguments& arguments) {
    return ParserBase(
        build(detail::SpecData::of(spec), {detail::Goal::Kind::tables}, arguments.build_options()));
}

// A wrong `%expect` is an error, and just when the examples are wanted most.
void print_unexpected_conflicts(const Arguments& arguments) {
    Spec spec = arguments.load();
    detail::loaded_definition(spec).expect.reset();
    std::cout << conflict_examples(tables_of(spec, arguments)) << std::flush;
}

}  // namespace

int check(const Arguments& arguments) {
    try {
        const ParserBase parser = tables_of(arguments.load(), arguments);
        (arguments.json ? print_check_json : print_check_text)(parser, arguments.examples);
        return success;
    } catch (const GrammarError& error) {
        const std::vector<Diagnostic>& errors = error.diagnostics();
        if (arguments.json) {
            std::cout << R"({"diagnostics":)" << diagnostics_json(errors) << "}\n";
        } else if (arguments.examples && errors.size() == 1 && errors[0].code == "expect") {
            print_unexpected_conflicts(arguments);
        }
        throw;
    }
}

}  // namespace plyx::command
