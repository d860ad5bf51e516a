#include "check_json.hpp"

#include <array>
#include <map>
#include <nlohmann/json.hpp>

#include "api/built.hpp"

namespace plyx::command {
namespace {

using Json = nlohmann::ordered_json;

template <class Range, class ToJson>
Json json_list(const Range& items, ToJson to_json) {
    Json list = Json::array();
    for (const auto& item : items) list.push_back(to_json(item));
    return list;
}

std::string json_line(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

// Turns the end of a diagnostic's span into a line and a column.
class SpanEnds {
public:
    explicit SpanEnds(const std::optional<Source>& grammar) {
        if (grammar) sources_.emplace(grammar->name(), *grammar);
    }

    Position of(const Diagnostic& one) {
        const Position start{one.line, one.column};
        if (one.column == 0) return start;
        auto known = sources_.find(one.file);
        if (known == sources_.end())
            known = sources_.emplace(one.file, Source::read(one.file)).first;
        const Source& source = known->second;
        // The span of a string that had escapes, or was joined, counts in the string's value.
        const Position begin = source.position(one.span.begin);
        const bool is_in_file = begin.line == one.line && begin.column == one.column;
        return is_in_file ? source.position(one.span.end) : start;
    }

private:
    std::map<std::string, Source> sources_;
};

Json diagnostics_json(const std::vector<Diagnostic>& diagnostics,
                      const std::optional<Source>& grammar) {
    SpanEnds ends(grammar);
    return json_list(diagnostics, [&](const Diagnostic& one) {
        const Position end = ends.of(one);
        return Json{{"severity", one.severity == Severity::error ? "error" : "warning"},
                    {"code", one.code},
                    {"message", one.message},
                    {"file", one.file},
                    {"line", one.line},
                    {"column", one.column},
                    {"end_line", end.line},
                    {"end_column", end.column},
                    {"notes", one.notes}};
    });
}

Json conflict_json(const detail::Grammar& grammar, const Conflict& conflict) {
    const bool shifts = conflict.kind == Conflict::Kind::shift_reduce;
    const auto text_of = [&](std::size_t rule) {
        return written_rule(grammar, grammar.rules[detail::RuleId(rule)]);
    };
    return {{"kind", shifts ? "shift/reduce" : "reduce/reduce"},
            {"token", conflict.token},
            {"state", conflict.state},
            {"rules", json_list(conflict.rules, text_of)}};
}

Json derivation_json(const Derivation& derivation) {
    return json_list(derivation.nodes, [](const Derivation::Node& node) {
        return Json{{"symbol", node.symbol}, {"depth", node.depth}, {"leaf", node.is_leaf()}};
    });
}

Json explanation_json(const detail::Grammar& grammar, const Explanation& one) {
    constexpr std::array causes{
        "missing-precedence", "dangling-else", "only-in-lalr", "two-empty-rules",
        "ambiguity",          "lookahead",     "unknown"};
    Json json = conflict_json(grammar, one.conflict);
    json["example"] = one.derivations[0].leaves();
    json["other_example"] = one.derivations[1].leaves();
    json["ambiguous"] = one.ambiguous;
    json["cause"] = causes[static_cast<std::size_t>(one.cause)];
    json["notes"] = one.notes;
    json["derivations"] = json_list(one.derivations, derivation_json);
    return json;
}

Json conflicts_json(const ParserBase& parser, const std::optional<ExampleOptions>& examples) {
    const detail::Grammar& grammar = detail::Built::of(parser)->grammar();
    if (!examples) {
        return json_list(parser.conflicts(),
                         [&](const Conflict& one) { return conflict_json(grammar, one); });
    }
    return json_list(explain_conflicts(parser, *examples),
                     [&](const Explanation& one) { return explanation_json(grammar, one); });
}

}  // namespace

std::string check_json(const ParserBase& parser, const std::vector<Diagnostic>& warnings,
                       const Source& grammar, const std::optional<ExampleOptions>& examples) {
    const detail::Built& built = *detail::Built::of(parser);
    const detail::ParserTables& tables = built.tables.parser;
    const auto boost_json = [&](const detail::Backtracking& one) {
        return Json{{"rule", built.lexicon().rules[one.rule].name}, {"reason", one.reason}};
    };
    return json_line({{"rules", built.grammar().rules.size()},
                      {"states", tables.state_count()},
                      {"shift_reduce", tables.shift_reduce_count()},
                      {"reduce_reduce", tables.reduce_reduce_count()},
                      {"origin", built.origin == Origin::cache ? "cache" : "built"},
                      {"diagnostics", diagnostics_json(warnings, grammar)},
                      {"conflicts", conflicts_json(parser, examples)},
                      {"boost_regex", json_list(built.tables.lexer.backtracking, boost_json)}});
}

std::string errors_json(const std::vector<Diagnostic>& errors,
                        const std::optional<Source>& grammar) {
    return json_line(Json::object({{"diagnostics", diagnostics_json(errors, grammar)}}));
}

}  // namespace plyx::command
