#include "tools/command/check_json.hpp"

#include <array>
#include <map>
#include <nlohmann/json.hpp>
#include <ostream>
#include <utility>

#include "api/compiled_grammar.hpp"

namespace plyx::command {
namespace {

using Json = nlohmann::ordered_json;

template <class Range, class ToJson>
Json json_list(const Range& items, ToJson to_json) {
    Json list = Json::array();
    for (const auto& item : items) list.push_back(to_json(item));
    return list;
}

std::string dumped(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

// Turns the end of a diagnostic's span into a line and a column.
class SpanEnds {
public:
    explicit SpanEnds(const std::vector<Source>& files) {
        for (const Source& file : files) sources_.emplace(file.name(), file);
    }

    Position of(const Diagnostic& one) {
        const Position start{one.line, one.column};
        if (one.column == 0) return start;
        auto known = sources_.find(one.file);
        if (known == sources_.end())
            known = sources_.emplace(one.file, Source::read(one.file)).first;
        const Source& source = known->second;
        // In a string that had escapes or was joined from pieces, the span counts in the string's
        // value and not in the file. Its end is then unknown, and the start stands for it.
        const Position begin = source.position(one.span.begin);
        const bool is_in_file = begin.line == one.line && begin.column == one.column;
        return is_in_file ? source.position(one.span.end) : start;
    }

private:
    std::map<std::string, Source> sources_;
};

Json diagnostics_json(const std::vector<Diagnostic>& diagnostics,
                      const std::vector<Source>& files) {
    SpanEnds ends(files);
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

Json conflict_json(const std::vector<RuleInfo>& rules, const Conflict& conflict) {
    const bool shifts = conflict.kind == Conflict::Kind::shift_reduce;
    const auto text_of = [&](std::size_t rule) { return rules[rule].text; };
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

Json explanation_json(const std::vector<RuleInfo>& rules, const Explanation& one) {
    constexpr std::array causes{
        "missing-precedence", "dangling-else", "only-in-lalr", "two-empty-rules",
        "ambiguity",          "lookahead",     "unknown",      "rival-rules"};
    Json json = conflict_json(rules, one.conflict);
    json["example"] = one.derivations[0].leaves();
    json["other_example"] = one.derivations[1].leaves();
    json["ambiguous"] = one.ambiguous;
    json["cause"] = causes[static_cast<std::size_t>(one.cause)];
    json["notes"] = one.notes;
    json["derivations"] = json_list(one.derivations, derivation_json);
    return json;
}

// A grammar can have hundreds of thousands of conflicts, and as JSON values they would take many
// times the memory of their text. So each is printed as soon as it is made.
void print_conflicts(std::ostream& out, const ParserBase& parser,
                     const std::optional<ExampleOptions>& examples) {
    const std::vector<RuleInfo> rules = parser.rules();
    const char* separator = "";
    const auto print = [&](const Json& one) {
        out << std::exchange(separator, ",") << dumped(one);
    };
    if (examples) {
        for (const Explanation& one : explain_conflicts(parser, *examples))
            print(explanation_json(rules, one));
    } else {
        for (const Conflict& one : parser.conflicts()) print(conflict_json(rules, one));
    }
}

}  // namespace

void print_check_json(std::ostream& out, const ParserBase& parser,
                      const std::vector<Diagnostic>& warnings, const std::vector<Source>& files,
                      const std::optional<ExampleOptions>& examples) {
    const detail::CompiledGrammar& compiled = *detail::CompiledGrammar::of(parser);
    const detail::ParserTables& tables = compiled.tables.parser;
    const auto boost_json = [&](const detail::BoostRule& one) {
        return Json{{"rule", compiled.lexicon().rules[one.rule].name}, {"reason", one.reason}};
    };
    std::string head = dumped({{"rules", compiled.grammar().rules.size()},
                               {"states", tables.state_count()},
                               {"shift_reduce", tables.shift_reduce_count()},
                               {"reduce_reduce", tables.reduce_reduce_count()},
                               {"origin", compiled.origin == Origin::cache ? "cache" : "built"},
                               {"diagnostics", diagnostics_json(warnings, files)}});
    head.pop_back();  // the closing brace, since two more members follow
    out << head << R"(,"conflicts":[)";
    print_conflicts(out, parser, examples);
    out << R"(],"boost_regex":)" << dumped(json_list(compiled.tables.lexer.boost_rules, boost_json))
        << "}\n";
}

void print_errors_json(std::ostream& out, const std::vector<Diagnostic>& errors,
                       const std::vector<Source>& files) {
    out << dumped(Json::object({{"diagnostics", diagnostics_json(errors, files)}})) << '\n';
}

}  // namespace plyx::command
