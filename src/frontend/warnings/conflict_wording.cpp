#include "frontend/warnings/conflict_wording.hpp"

#include <algorithm>

#include "frontend/warnings/fixit_wording.hpp"
#include "support/text/compose.hpp"
#include "support/text/wording.hpp"

namespace plyx::detail {
namespace {

std::string terminal_list(const Grammar& grammar, const std::set<TerminalId>& terminals) {
    constexpr std::size_t most = most_named_terminals;
    std::vector<std::string> names;
    for (const TerminalId terminal : terminals) {
        names.push_back(names.size() < most ? written_name(grammar, terminal)
                                            : compose("{} more", terminals.size() - most));
        if (names.size() > most) break;
    }
    return join_words(names, "and");
}

// Quotes a rule as it was written. If its rival comes from the same text, as the two expansions of
// an option do, the plain rule is added to tell them apart.
std::string cite_rule(const Grammar& grammar, RuleId id, RuleId rival) {
    const Rule& rule = grammar.rules[id];
    const std::string written = written_rule(grammar, rule);
    const std::string plain = plain_rule(grammar, rule);
    const bool is_unclear =
        written != plain && id != rival && written == written_rule(grammar, grammar.rules[rival]);
    return compose("`{}`{} ({})", written, is_unclear ? compose(" as `{}`", plain) : "",
                   rule.place.file_and_line());
}

// The names by which `%allow` can pick the warning.
std::vector<std::string> subjects_of(const Grammar& grammar, const ConflictGroup& group) {
    std::vector<std::string> names;
    for (const TerminalId id : group.terminals) names.push_back(grammar.name(id));
    for (const RuleId id : group.reductions)
        names.push_back(written_lhs(grammar, grammar.rules[id]));
    return names;
}

struct Diagnosis {
    std::string cause;
    std::string advice;  // shown if no fix-it passed its trial
};

Diagnosis diagnose_operators(const Grammar& grammar, const ConflictGroup& group) {
    const std::string advice =
        "give each operator an alternative of its own with a precedence, or a rule for each level";
    const FixIt fixit = group.fixit.value_or(FixIt());
    if (!fixit.inlined.empty()) {
        return {compose("an operator in {} gives no precedence to the rule that uses {}",
                        grammar.name(fixit.inlined[0]), grammar.name(fixit.inlined[0])),
                advice};
    }
    if (!fixit.regrouped.empty() && fixit.declared.empty())
        return {"these operators share a level that has no associativity", advice};
    return {"no precedence says how these operators group", advice};
}

Diagnosis diagnose_empty_rules(const Grammar& grammar, const ConflictGroup& group) {
    std::set<NonterminalId> symbols;
    for (const RuleId id : group.reductions) symbols.insert(grammar.rules[id].lhs);
    std::vector<std::string> names;
    names.reserve(symbols.size());
    for (const NonterminalId symbol : symbols) names.push_back(grammar.name(symbol));
    if (names.size() == 1)
        return {names[0] + " can be empty in more than one way",
                "let only one of its rules be empty"};
    return {join_words(names, "and") +
                " can each be empty here, and the next token does not say which one is meant",
            "let only one of them be empty"};
}

Diagnosis diagnose_pattern(const Grammar& grammar, const ConflictGroup& group) {
    if (!group.shifts &&
        differ_only_in_labels(grammar.rules[group.reduced], grammar.rules[group.rivals[0]])) {
        return {"the same symbols fit this alternative in two ways, with different labels",
                "nest the options, as `[a@x a?@y]` does for `a?@x a?@y`"};
    }
    switch (group.pattern) {
        case ConflictPattern::missing_precedence:
            return diagnose_operators(grammar, group);
        case ConflictPattern::dangling_else:
            return {compose("a dangling else: {} can belong to an inner or an outer {}, and "
                            "shifting gives it to the inner one",
                            terminal_list(grammar, group.terminals),
                            grammar.name(grammar.rules[group.reduced].lhs)),
                    "if that is right, count it in `%expect`"};
        case ConflictPattern::only_in_lalr:
            return {"only LALR has this conflict, because it merges states that IELR keeps apart",
                    "mend the other conflicts, and then try the algorithm `ielr`"};
        case ConflictPattern::two_empty_rules:
            return diagnose_empty_rules(grammar, group);
        case ConflictPattern::none:
            break;
    }
    return {};
}

}  // namespace

Diagnostic& warn_of_conflicts(const Grammar& grammar, const ConflictGroup& group,
                              Diagnostics& diagnostics) {
    const std::string heading = compose(
        "{} on {}: ",
        counted(group.count, group.shifts ? "shift/reduce conflict" : "reduce/reduce conflict"),
        terminal_list(grammar, group.terminals));
    const bool forks = grammar.algorithm == Algorithm::glr;
    const Rule& reduced = grammar.rules[group.reduced];
    if (group.shifts) {
        std::set<RuleOrigin> origins;
        for (const RuleId id : group.reductions) origins.insert(origin_of(grammar.rules[id]));
        const std::size_t others = origins.size() - 1;
        Diagnostic& warning = diagnostics.warning(
            reduced.place, "shift-reduce",
            compose("{}the parser shifts, and {} `{}`{}", heading,
                    forks ? "also reduces" : "does not reduce", written_rule(grammar, reduced),
                    others > 0 ? " or " + counted(others, "other rule") : ""),
            subjects_of(grammar, group));
        if (group.pattern != ConflictPattern::missing_precedence)
            warning.notes.push_back("it shifts for " +
                                    cite_rule(grammar, group.rivals[0], group.reduced));
        return warning;
    }
    Diagnostic& warning =
        diagnostics.warning(grammar.rules[group.rivals[0]].place, "reduce-reduce",
                            compose(forks ? "{}the parser tries {}" : "{}the earlier rule {} wins",
                                    heading, cite_rule(grammar, group.reduced, group.rivals[0])),
                            subjects_of(grammar, group));
    for (const RuleId other : group.rivals)
        warning.notes.push_back((forks ? "and " : "over ") +
                                cite_rule(grammar, other, group.reduced));
    return warning;
}

std::vector<std::string> advice_for(const Grammar& grammar, const ConflictGroup& group) {
    const auto [cause, advice] = diagnose_pattern(grammar, group);
    std::vector<std::string> notes;
    if (!cause.empty()) notes.push_back("cause: " + cause);
    if (group.fixit) {
        const bool is_else = group.pattern == ConflictPattern::dangling_else;
        notes.push_back((is_else ? "cure: if that is right, " : "cure: ") +
                        fixit_text(grammar, group));
    } else if (!advice.empty()) {
        notes.push_back("advice: " + advice);
    }
    return notes;
}

}  // namespace plyx::detail
