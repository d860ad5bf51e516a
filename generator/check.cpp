// `plyx check`: a grammar's counts, warnings and conflicts.
#include <fmt/format.h>

#include <iostream>

#include "api/built.hpp"
#include "api/spec_data.hpp"
#include "commands.hpp"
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

std::string conflicts_json(const ParserBase& parser) {
    const detail::Grammar& grammar = parser.built()->grammar();
    const auto rule_json = [&](std::size_t rule) {
        return json_string(written_rule(grammar, grammar.rules[detail::RuleId(rule)]));
    };
    return json_list(parser.conflicts(), [&](const Conflict& conflict) {
        return fmt::format(
            R"({{"kind":"{}","token":{},"rules":{}}})",
            conflict.kind == Conflict::Kind::shift_reduce ? "shift/reduce" : "reduce/reduce",
            json_string(conflict.token), json_list(conflict.rules, rule_json));
    });
}

void print_check_json(const ParserBase& parser) {
    const detail::Built& built = *parser.built();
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
               diagnostics_json(built.warnings), conflicts_json(parser),
               json_list(built.tables.lexer.backtracking, boost_json))
        << '\n';
}

void print_check_text(const ParserBase& parser) {
    using detail::counted;
    const detail::Built& built = *parser.built();
    const detail::ParserTables& tables = built.tables.parser;
    print_diagnostics(built.warnings);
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

}  // namespace

int check(const Arguments& arguments) {
    try {
        const Spec spec = arguments.load();
        const ParserBase parser(build(detail::SpecData::of(spec), {detail::Goal::Kind::tables},
                                      arguments.build_options()));
        (arguments.json ? print_check_json : print_check_text)(parser);
        return success;
    } catch (const GrammarError& error) {
        if (arguments.json)
            std::cout << R"({"diagnostics":)" << diagnostics_json(error.diagnostics()) << "}\n";
        throw;
    }
}

}  // namespace plyx::command
