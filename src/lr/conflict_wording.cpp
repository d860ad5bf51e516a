#include "lr/conflict_wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "text/escape.hpp"
#include "text/file.hpp"
#include "text/wording.hpp"

namespace plyx::detail {
namespace {

std::string terminal_list(const Grammar& grammar, const std::set<TerminalId>& terminals) {
    constexpr std::size_t most = 8;
    std::vector<std::string> names;
    for (const TerminalId terminal : terminals) {
        names.push_back(names.size() < most ? grammar.terminals[terminal].name
                                            : fmt::format("{} more", terminals.size() - most));
        if (names.size() > most) break;
    }
    return join_words(names, "and");
}

std::string cite_rule(const Grammar& grammar, RuleId rule) {
    return fmt::format("`{}` ({})", written_rule(grammar, grammar.rules[rule]),
                       grammar.rules[rule].place.file_and_line());
}

class Adviser {
public:
    Adviser(const Grammar& grammar, const ConflictGroup& group)
        : grammar_(grammar), group_(group), rule_(grammar.rules[*group.reductions.begin()]) {
        const Document* document = rule_.place.document.get();
        is_cpp_ = document != nullptr && document->line != 0;
        is_bison_ = !is_cpp_ && is_bison_file(rule_.place.file());
    }

    std::vector<std::string> for_missing_precedence() const {
        std::set<TerminalId> operators = group_.terminals;
        std::vector<std::string> bare_rules;
        for (const RuleId id : group_.reductions) {
            const Rule& rule = grammar_.rules[id];
            if (rule.precedence_terminal) {
                operators.insert(*rule.precedence_terminal);
            } else {
                bare_rules.push_back('`' + written_rule(grammar_, rule) + '`');
            }
        }
        std::erase_if(operators, [&](TerminalId id) { return has_precedence(id); });
        std::vector<std::string> names = spellings(operators);
        if (!bare_rules.empty()) names.push_back(fresh_name(grammar_.name(rule_.lhs) + "_PAIR"));

        const std::string cause = "cause: no precedence says how these operators group";
        if (names.empty()) {
            return {cause,
                    "cure: they share a level with no associativity: declare it as `left`, "
                    "`right` or `nonassoc`"};
        }
        std::string cure = "cure: add " + declaration("left", names);
        if (!bare_rules.empty()) {
            cure += fmt::format(", and end {} with `%prec {}`", join_words(bare_rules, "and"),
                                names.back());
        }
        if (names.size() > 1) cure += "; to bind tighter, an operator goes on a later line";
        return {cause, cure};
    }

    std::vector<std::string> for_dangling_else() const {
        const std::string shorter = fresh_name("NO_" + grammar_.name(*group_.terminals.begin()));
        std::set<TerminalId> undeclared = group_.terminals;
        std::erase_if(undeclared, [&](TerminalId id) { return has_precedence(id); });
        std::string lines = declaration("precedence", {shorter});
        if (undeclared.size() < group_.terminals.size()) lines += " before all other precedences";
        if (!undeclared.empty())
            lines += " and then " + declaration("precedence", spellings(undeclared));
        return {fmt::format("cause: a dangling else: {} can belong to an inner or an outer {}, and "
                            "shifting gives it to the inner one",
                            terminal_list(grammar_, group_.terminals), grammar_.name(rule_.lhs)),
                fmt::format("cure: if that is right, add {}, and end `{}` with `%prec {}`", lines,
                            written_rule(grammar_, rule_), shorter)};
    }

    std::vector<std::string> for_lalr() const {
        const char* line = is_cpp_     ? "algorithm(plyx::Algorithm::ielr)"
                           : is_bison_ ? "%define lr.type ielr"
                                       : "%algorithm ielr";
        return {
            "cause: only LALR has this conflict, because it merges states that IELR keeps apart",
            fmt::format("cure: add `{}`", line)};
    }

    std::vector<std::string> for_empty_rules() const {
        std::set<NonterminalId> symbols;
        for (const RuleId id : group_.reductions) symbols.insert(grammar_.rules[id].lhs);
        std::vector<std::string> names;
        names.reserve(symbols.size());
        for (const NonterminalId symbol : symbols) names.push_back(grammar_.name(symbol));
        if (names.size() == 1) {
            return {fmt::format("cause: {} can be empty in more than one way", names[0]),
                    "cure: let only one of its rules be empty"};
        }
        return {fmt::format("cause: {} can each be empty here, and the next token does not say "
                            "which one is meant",
                            join_words(names, "and")),
                is_bison_ ? "cure: drop the empty rules, and write their uses with and without them"
                          : "cure: drop the empty rules, and write `x?` where such an x is used"};
    }

private:
    bool has_precedence(TerminalId id) const {
        return grammar_.terminals[id].precedence.level != 0;
    }

    std::vector<std::string> spellings(const std::set<TerminalId>& terminals) const {
        std::vector<std::string> names;
        for (const TerminalId id : terminals) {
            const Terminal& terminal = grammar_.terminals[id];
            if (!terminal.quoted) {
                names.push_back(terminal.name);
                continue;
            }
            const std::string text = terminal.name.substr(1, terminal.name.size() - 2);
            // To Bison, the kind of quotes matters.
            names.push_back(is_bison_ ? std::string(terminal.place.text()) : python_repr(text));
        }
        return names;
    }

    std::string declaration(std::string_view kind, const std::vector<std::string>& names) const {
        const std::string list = fmt::to_string(fmt::join(names, " "));
        return is_cpp_ ? fmt::format("`{}({})`", kind, json_string(list))
                       : fmt::format("`%{} {}`", kind, list);
    }

    // A terminal's name that the grammar does not have yet.
    std::string fresh_name(std::string_view idea) const {
        std::string name;
        for (const unsigned char byte : idea) {
            if (std::isalnum(byte) != 0 || byte == '_')
                name += static_cast<char>(std::toupper(byte));
        }
        if (name.ends_with('_')) name += "MORE";
        const auto is_taken = [&](const auto& symbol) { return symbol.name == name; };
        while (std::ranges::any_of(grammar_.terminals, is_taken) ||
               std::ranges::any_of(grammar_.nonterminals, is_taken)) {
            name += '_';
        }
        return name;
    }

    const Grammar& grammar_;
    const ConflictGroup& group_;
    const Rule& rule_;
    bool is_cpp_;
    bool is_bison_;
};

}  // namespace

Diagnostic& warn_of_conflicts(const Grammar& grammar, const ConflictGroup& group,
                              Diagnostics& diagnostics) {
    const std::vector<RuleId> rules(group.reductions.begin(), group.reductions.end());
    const std::string heading = fmt::format(
        "{} on {}: ",
        counted(group.count, group.shifts ? "shift/reduce conflict" : "reduce/reduce conflict"),
        terminal_list(grammar, group.terminals));
    const bool forks = grammar.algorithm == Algorithm::glr;
    if (group.shifts) {
        const Rule& rule = grammar.rules[rules[0]];
        Diagnostic& warning = diagnostics.warning(
            rule.place, "shift-reduce",
            fmt::format("{}the parser shifts, and {} `{}`{}", heading,
                        forks ? "also reduces" : "does not reduce", written_rule(grammar, rule),
                        rules.size() > 1 ? " or " + counted(rules.size() - 1, "other rule") : ""));
        if (group.pattern != ConflictPattern::missing_precedence)
            warning.notes.push_back("it shifts for " + cite_rule(grammar, group.shifting));
        return warning;
    }
    Diagnostic& warning = diagnostics.warning(
        grammar.rules[rules[1]].place, "reduce-reduce",
        fmt::format(fmt::runtime(forks ? "{}the parser tries {}" : "{}the earlier rule {} wins"),
                    heading, cite_rule(grammar, rules[0])));
    for (const RuleId other : std::span(rules).subspan(1))
        warning.notes.push_back((forks ? "and " : "over ") + cite_rule(grammar, other));
    return warning;
}

std::vector<std::string> advice_for(const Grammar& grammar, const ConflictGroup& group) {
    const Adviser adviser(grammar, group);
    switch (group.pattern) {
        case ConflictPattern::missing_precedence:
            return adviser.for_missing_precedence();
        case ConflictPattern::dangling_else:
            return adviser.for_dangling_else();
        case ConflictPattern::only_in_lalr:
            return adviser.for_lalr();
        case ConflictPattern::two_empty_rules:
            return adviser.for_empty_rules();
        case ConflictPattern::none:
            break;
    }
    return {};
}

}  // namespace plyx::detail
