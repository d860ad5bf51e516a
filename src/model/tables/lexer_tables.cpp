#include "model/tables/lexer_tables.hpp"

#include <algorithm>
#include <set>
#include <span>

namespace plyx::detail {
namespace {

bool all_below(const std::vector<std::uint32_t>& numbers, std::size_t bound) {
    return std::ranges::all_of(numbers, [&](std::uint32_t number) { return number < bound; });
}

bool is_valid_dfa(const Dfa& dfa, const LexerTables& tables) {
    const std::set starts(dfa.starts.begin(), dfa.starts.end());
    const auto is_state = [&](const Dfa::State& state) {
        return (state.peeks ? std::size_t{state.accept} + dfa.width <= dfa.accepts_by_class.size()
                            : state.accept < tables.accepts.size()) &&
               state.prefiltered < dfa.prefiltered_lists.size() &&
               state.deferred < dfa.deferred_lists.size() && state.restart < dfa.states.size();
    };
    const auto are_backtracked = [&](const std::vector<TokenRuleId>& rules) {
        return std::ranges::all_of(rules, [&](TokenRuleId rule) {
            const RulePattern* pattern = tables.pattern_of(rule);
            return pattern != nullptr && pattern->backtracks;
        });
    };
    const auto are_rules = [&](const std::vector<TokenRuleId>& rules) {
        return std::ranges::all_of(rules,
                                   [&](TokenRuleId rule) { return tables.traits.has(rule); });
    };
    // A token of no characters would be found again and again.
    const auto accepts_nothing = [&](std::uint32_t state) {
        for (std::uint32_t next = 0; next < dfa.width; ++next) {
            if (dfa.accept(state, next) != Accept::nothing) return false;
        }
        return true;
    };
    const auto is_start = [&](const Dfa::State& state) {
        return state.restart == Dfa::dead || starts.contains(state.restart);
    };
    return dfa.width == tables.alphabet.size && dfa.starts.size() == dfa.width &&
           !dfa.states.empty() && dfa.transitions.size() == dfa.states.size() * dfa.width &&
           all_below(dfa.transitions, dfa.states.size()) &&
           all_below(dfa.starts, dfa.states.size()) &&
           all_below(dfa.accepts_by_class, tables.accepts.size()) &&
           std::ranges::all_of(dfa.states, is_state) &&
           std::ranges::all_of(dfa.prefiltered_lists, are_backtracked) &&
           std::ranges::all_of(dfa.deferred_lists, are_rules) && dfa.prefiltered_lists[0].empty() &&
           std::ranges::all_of(dfa.states, is_start) &&
           std::ranges::all_of(starts, accepts_nothing);
}

bool is_valid_pattern(const RulePattern& pattern, const Lexicon& lexicon) {
    if (!lexicon.rules.has(pattern.rule)) return false;
    const TokenRule& rule = lexicon.rules[pattern.rule];
    const PatternProgram& program = pattern.program;
    const auto is_step = [&](const PatternStep& step) {
        const std::size_t operands = step.has_set() ? program.sets.size()
                                     : step.has_second_step()
                                         ? program.steps.size()
                                         : 2 * (std::size_t{pattern.group_count} + 1);
        return step.next < program.steps.size() && step.operand < operands;
    };
    if (pattern.group_count > rule.text.size() || pattern.delimiter > pattern.group_count)
        return false;
    const bool has_keywords = pattern.backtracks || pattern.has_trailing_context;
    if (pattern.keywords.size() != (has_keywords ? rule.keywords.size() : 0)) return false;
    if (pattern.backtracks && pattern.has_trailing_context) return false;
    if (!pattern.boost_pattern.empty()) return pattern.backtracks;
    return program.first_step < program.steps.size() &&
           std::ranges::all_of(program.steps, is_step) &&
           std::ranges::all_of(program.sets,
                               [](const auto& set) { return std::ranges::is_sorted(set); });
}

bool has_valid_conflicts(const LexerTables& tables, const Lexicon& lexicon) {
    using std::ranges::all_of;
    const auto is_terminal = [&](std::optional<TerminalId> terminal) {
        return !terminal || terminal->index < lexicon.terminal_count;
    };
    const auto has_automaton = [&](TokenRuleId rule) {
        return tables.rule_automata.has(rule) && tables.rule_automata[rule].has_value();
    };
    const auto is_conflict = [&](const TokenConflict& conflict) {
        return is_terminal(conflict.terminal) && all_of(conflict.alternatives, is_terminal) &&
               all_of(conflict.rules, has_automaton);
    };
    return tables.conflicts.size() == (lexicon.contextual ? lexicon.states.size() : 0) &&
           tables.rule_automata.size() == (lexicon.contextual ? lexicon.rules.size() : 0) &&
           all_of(
               tables.rule_automata,
               [&](const std::optional<Dfa>& dfa) { return !dfa || is_valid_dfa(*dfa, tables); }) &&
           all_of(tables.conflicts, [&](const std::vector<TokenConflict>& conflicts) {
               return std::ranges::is_sorted(conflicts, {}, &TokenConflict::terminal) &&
                      all_of(conflicts, is_conflict);
           });
}

}  // namespace

std::size_t Alphabet::run_of(char32_t character) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(run_starts, character) -
                                    run_starts.begin()) -
           1;
}

bool Dfa::is_final(std::uint32_t state) const {
    const auto targets = std::span(transitions).subspan(std::size_t{state} * width, width);
    return std::ranges::all_of(targets, [](std::uint32_t target) { return target == dead; });
}

const RulePattern* LexerTables::pattern_of(TokenRuleId rule) const {
    const auto found = std::ranges::lower_bound(patterns, rule, {}, &RulePattern::rule);
    return found != patterns.end() && found->rule == rule ? &*found : nullptr;
}

bool LexerTables::is_valid(const Lexicon& lexicon) const {
    using std::ranges::all_of;
    const auto is_accept = [&](const Accept& accept) {
        const RulePattern* pattern = pattern_of(accept.rule);
        if (accept.has_trailing_context && (pattern == nullptr || !pattern->has_trailing_context))
            return false;
        return lexicon.rules.has(accept.rule) &&
               (!accept.keyword || *accept.keyword < lexicon.rules[accept.rule].keywords.size());
    };
    const auto& starts = alphabet.run_starts;
    return !starts.empty() && starts[0] == 0 && std::ranges::is_sorted(starts) &&
           starts.size() == alphabet.run_classes.size() &&
           all_below(alphabet.run_classes, alphabet.size) && accepts.size() > Accept::ignored &&
           all_of(accepts.begin() + 2, accepts.end(), is_accept) &&
           automata.size() == lexicon.states.size() && traits.size() == lexicon.rules.size() &&
           all_of(automata, [&](const Dfa& dfa) { return is_valid_dfa(dfa, *this); }) &&
           has_valid_conflicts(*this, lexicon) &&
           std::ranges::is_sorted(patterns, {}, &RulePattern::rule) &&
           all_of(patterns,
                  [&](const RulePattern& one) { return is_valid_pattern(one, lexicon); }) &&
           all_of(boost_rules,
                  [&](const BoostRule& one) {
                      const RulePattern* pattern = pattern_of(one.rule);
                      return pattern != nullptr && !pattern->boost_pattern.empty() &&
                             lexicon.rules[one.rule].kind == TokenRule::Kind::pattern;
                  }) &&
           all_of(shadowings, [&](const Shadowing& one) {
               if (!one.winner) return is_accept({one.loser, one.keyword}) && one.fixits.empty();
               return is_accept({one.loser, one.keyword}) && lexicon.rules.has(*one.winner) &&
                      (one.kind < Shadowing::Kind::bypassed || lexicon.rules[*one.winner].terminal);
           });
}

}  // namespace plyx::detail
