#include "compiler/codegen/parser_source.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "compiler/codegen/scanner_source.hpp"
#include "compiler/codegen/tree_source.hpp"
#include "runtime/parser/generated.hpp"
#include "runtime/tree/generated_actions.hpp"

namespace plyx::detail {
namespace {

// The time to compile grows faster than the number of states.
constexpr std::size_t max_states = 700;
// Further lexer states get code only while all the code stays below this many bytes.
constexpr std::size_t max_source_size = 400'000;
// Each state that reduces scans the token again. To keep that linear, the tables take longer ones.
constexpr std::size_t max_rescanned_size = 256;
// More first bytes than this that lead to one piece of code are tested as a set.
constexpr std::size_t max_compared_bytes = 3;

constexpr const char* leave = "goto leave;";

using States = std::set<StateId>;
// The states that can be on the stack at each of its topmost places, with the top one last.
using KnownStack = std::vector<States>;

// The labelled blocks of one function. A block is written only once some code jumps to it.
class Blocks {
public:
    // Returns a jump to the block of this name, which `write` will give if it is needed.
    std::string jump_to(const std::string& name, std::function<std::string()> write) {
        writers_.try_emplace(name, std::move(write));
        return fmt::format("goto {};", name);
    }
    // Returns a jump to a block that all equal code shares.
    std::string share(const std::string& code) {
        if (code.starts_with("goto ")) return code;
        const std::size_t number = numbers_.try_emplace(code, numbers_.size()).first->second;
        return jump_to(fmt::format("block_{}", number), [code] { return code; });
    }

    // Returns `entry`, followed by every block that it can lead to.
    std::string body(std::string entry) {
        std::set<std::string> written;
        std::string code = std::move(entry) + '\n';
        for (std::size_t at = 0; (at = code.find("goto ", at)) != std::string::npos;) {
            at += std::string_view("goto ").size();
            const std::string name = code.substr(at, code.find(';', at) - at);
            if (written.insert(name).second)
                code += fmt::format("{}: {}\n", name, writers_.at(name)());
        }
        return code;
    }

private:
    std::map<std::string, std::function<std::string()>> writers_;
    std::map<std::string, std::size_t> numbers_;
};

// What the generator needs to know of the LR automaton as a whole.
struct Automaton {
    explicit Automaton(const CompiledGrammar& compiled);

    // Returns the states from which one symbol leads to any of these.
    States before(const States& states) const {
        States all;
        for (const StateId state : states)
            all.insert(predecessors[state].begin(), predecessors[state].end());
        return all;
    }
    void find_viable(const Grammar& grammar, const ParserTables& tables);

    IdVector<StateId, std::vector<StateId>> predecessors;
    // The terminals that may be shifted in a state, or after its reductions. A default reduction is
    // also made for the others, but an error follows, so they deserve no code.
    IdVector<StateId, std::set<TerminalId>> viable;
    // States with the same moves on all terminals share their code. Only their gotos differ.
    std::vector<States> groups;
    IdVector<StateId, std::size_t> group_of;
    // The code returns to the tables before it reduces by one of these.
    std::set<std::uint32_t> rules_for_tables;
};

Automaton::Automaton(const CompiledGrammar& compiled)
    : predecessors(compiled.tables.parser.predecessors()),
      rules_for_tables(compiled.rules_with_control.begin(), compiled.rules_with_control.end()) {
    const Grammar& grammar = compiled.grammar();
    const ParserTables& tables = compiled.tables.parser;
    for (const RuleId rule : grammar.rules.ids()) {
        if (grammar.rules[rule].fails()) rules_for_tables.insert(rule.index);
    }
    std::map<std::vector<std::uint32_t>, std::size_t> group_by_moves;
    for (const StateId state : tables.states.ids()) {
        std::vector<std::uint32_t> moves{tables.immediate(state).bits()};
        for (const TerminalId terminal : grammar.terminals.ids())
            moves.push_back(tables.action(state, terminal).bits());
        const auto [group, is_new] = group_by_moves.try_emplace(moves, groups.size());
        if (is_new) groups.emplace_back();
        groups[group->second].insert(state);
        group_of.add(group->second);
    }
    find_viable(grammar, tables);
}

// It works backwards from each terminal's shifts, through the reductions that can lead to them.
void Automaton::find_viable(const Grammar& grammar, const ParserTables& tables) {
    std::set<std::pair<StateId, RuleId>> reductions;
    for (const StateId state : tables.states.ids()) {
        for (const TerminalId terminal : grammar.terminals.ids()) {
            const Move move = tables.action(state, terminal);
            if (move.kind() == Move::Kind::reduce) reductions.emplace(state, move.rule());
        }
    }
    IdVector<StateId, std::set<std::pair<StateId, RuleId>>> leading_to(tables.state_count());
    for (const auto& [state, id] : reductions) {
        const Rule& rule = grammar.rules[id];
        States beneath{state};
        for (std::size_t i = 0; i < rule.rhs.size(); ++i) beneath = before(beneath);
        for (const StateId lower : beneath) {
            if (tables.has_goto(lower, rule.lhs))
                leading_to[tables.go_to(lower, rule.lhs)].emplace(state, id);
        }
    }

    viable.resize(tables.state_count());
    for (const TerminalId terminal : grammar.terminals.ids()) {
        std::vector<StateId> waiting;
        const auto add = [&](StateId state) {
            if (viable[state].insert(terminal).second) waiting.push_back(state);
        };
        for (const StateId state : tables.states.ids()) {
            // Besides a shift, this finds a fork and a move that depends on a line break.
            if (tables.action(state, terminal).kind() != Move::Kind::reduce &&
                (tables.move(state, {terminal, false}) != Move() ||
                 tables.move(state, {terminal, true}) != Move()))
                add(state);
        }
        while (!waiting.empty()) {
            const StateId after = waiting.back();
            waiting.pop_back();
            for (const auto& [state, rule] : leading_to[after]) {
                const Move move = tables.action(state, terminal);
                if (move.kind() == Move::Kind::reduce && move.rule() == rule) add(state);
            }
        }
    }
}

// Writes the function for one lexer state.
class RunSource {
public:
    RunSource(const CompiledGrammar& compiled, const Automaton& automaton, LexerStateId lexer_state)
        : compiled_(compiled),
          grammar_(compiled.grammar()),
          tables_(compiled.tables.parser),
          automaton_(automaton),
          lexer_state_(lexer_state),
          tokens_(compiled.matcher, lexer_state),
          row_shift_(Program::row_shift(grammar_, tables_)) {}

    // A lexer state other than the main one serves a small part of the grammar, such as the inside
    // of strings. So its code can be entered only at the states that shift one of its tokens.
    // Returns nothing if there are none.
    std::optional<std::string> source(bool is_main) {
        SwitchCases entries;
        for (const StateId state : tables_.states.ids()) {
            if (tables_.immediate(state).kind() != Move::Kind::reduce &&
                (is_main || shifts_a_token(state)))
                entries[go_on(state, /*at_token=*/false)].push_back(row_of(state));
        }
        if (entries.empty()) return std::nullopt;
        blocks_.jump_to("leave", [] { return "[[unlikely]] { m.store(); return true; }"; });
        const std::string body = blocks_.body(switch_source("m.row", entries, leave));
        return fmt::format(
            R"({}PLYX_GENERATED_FUNCTION bool run(Frame& frame, const char* text, std::size_t limit) {{
GeneratedMoves m{{frame, text}};
[[maybe_unused]] Scanned token{{}};
{}}}
)",
            scanner_.definitions(), body);
    }

private:
    std::uint32_t row_of(StateId state) const { return state.index << row_shift_; }

    bool shifts_a_token(StateId state) const {
        const auto shifts = [&](std::uint32_t outcome) {
            return compiled_.matcher.outcomes.is_terminal(outcome) &&
                   tables_.shift_target(state, TerminalId(outcome));
        };
        for (std::size_t byte = 0; byte < 256; ++byte) {
            if (tokens_.of(byte) != nullptr &&
                std::ranges::any_of(tokens_.of(byte)->outcomes, shifts))
                return true;
        }
        return false;
    }

    // --- Entering a state, and reducing. `at_token` says that the parser has looked at the next
    // token, so the blanks before it have been skipped.

    std::string go_on(StateId state, bool at_token) {
        const std::size_t group = automaton_.group_of[state];
        std::string peek = blocks_.jump_to(fmt::format("peek_{}", group), [this, group] {
            return choose_move(automaton_.groups[group]);
        });
        if (at_token) return peek;
        return blocks_.jump_to(fmt::format("skip_{}", group),
                               [this, peek] { return scanner_.skip(leave) + ' ' + peek; });
    }

    std::string enter(const KnownStack& known, bool at_token) {
        const StateId state = *known.back().begin();
        const Move move = tables_.immediate(state);
        const std::string row = fmt::format("m.row = {}; ", row_of(state));
        if (move.kind() != Move::Kind::reduce) return row + go_on(state, at_token);
        if (automaton_.rules_for_tables.contains(move.rule().index))
            return row + (at_token ? leave : "m.store(); return false;");
        const bool is_empty = grammar_.rules[move.rule()].rhs.empty();
        return (is_empty ? row : "") + reduce(known, move.rule(), at_token);
    }

    std::string reduce(KnownStack known, RuleId id, bool at_token) {
        const Rule& rule = grammar_.rules[id];
        const std::size_t length = rule.rhs.size();
        while (known.size() <= length)
            known.insert(known.begin(), automaton_.before(known.front()));
        known.resize(known.size() - length);
        std::erase_if(known.back(),
                      [&](StateId state) { return !tables_.has_goto(state, rule.lhs); });
        const std::map<StateId, States> targets = targets_of(rule.lhs, known.back());
        // No stack can hold the rule here, so this code never runs.
        if (targets.empty()) return leave;
        const std::string code = fmt::format("m.reduce<{}>({}); ", length, id.index);
        if (targets.size() > 1) return code + choose_goto(rule.lhs, known.back(), at_token);
        known.push_back({targets.begin()->first});
        return code + enter(known, at_token);
    }

    // Returns each state that can follow the symbol, with the states beneath that lead there.
    std::map<StateId, States> targets_of(NonterminalId symbol, const States& beneath) const {
        std::map<StateId, States> targets;
        for (const StateId state : beneath) targets[tables_.go_to(state, symbol)].insert(state);
        return targets;
    }

    std::string choose_goto(NonterminalId symbol, const States& beneath, bool at_token) {
        const auto entry =
            goto_numbers_.try_emplace({symbol, beneath, at_token}, goto_numbers_.size()).first;
        return blocks_.jump_to(fmt::format("after_{}", entry->second), [=, this] {
            SwitchCases cases;
            for (const auto& [target, from] : targets_of(symbol, beneath)) {
                std::vector<std::uint32_t>& rows =
                    cases[blocks_.share(enter({from, {target}}, at_token))];
                for (const StateId state : from) rows.push_back(row_of(state));
            }
            return switch_source("m.top->below", cases, largest(cases)->first);
        });
    }

    static SwitchCases::iterator largest(SwitchCases& cases) {
        return std::ranges::max_element(cases, {},
                                        [](const auto& one) { return one.second.size(); });
    }

    // --- Choosing a state's move from the bytes

    // What a state does with one outcome of the scanner. A shift takes the text up to `token.end`.
    struct Choice {
        Move::Kind kind = Move::Kind::error;
        std::string code = leave;

        friend bool operator==(const Choice&, const Choice&) = default;
    };

    // Under `%contextual`, another rule takes the place of a token that cannot come. A shift proves
    // that it can. A reduction is safe only if each of the others would make it too, or is an
    // error.
    bool may_be_replaced(StateId state, TerminalId terminal) const {
        const TokenConflict* conflict = compiled_.tables.lexer.conflict_of(lexer_state_, terminal);
        const auto differs = [&](TerminalId other) {
            const Move move = tables_.action(state, other);
            // A move that depends on a line break looks like an error here.
            const bool is_error = move.kind() == Move::Kind::error && !grammar_.heeds_line_breaks;
            return !is_error && move != tables_.action(state, terminal);
        };
        return conflict != nullptr && std::ranges::any_of(conflict->rules, [&](TokenRuleId id) {
                   const TokenRule& rule = compiled_.lexicon().rules[id];
                   return !rule.terminal || rule.has_action() || differs(*rule.terminal) ||
                          std::ranges::any_of(rule.keywords, differs, &Keyword::terminal);
               });
    }

    std::string shift(const States& group, TerminalId terminal, StateId target) {
        std::string code = fmt::format("if (m.is_stack_full()) [[unlikely]] {} ", leave);
        if (!grammar_.terminals[terminal].quoted)
            code += fmt::format("if (m.make_value({}, token.end) != std::errc()) [[unlikely]] {} ",
                                terminal.index, leave);
        return fmt::format("{}m.shift({}, token.end); {}", code, terminal.index,
                           enter({group, {target}}, false));
    }

    const Choice& choice_for(const States& group, std::uint32_t outcome) {
        const auto [entry, is_new] = choices_.try_emplace(outcome);
        if (!is_new || !compiled_.matcher.outcomes.is_terminal(outcome)) return entry->second;
        const StateId state = *group.begin();
        const TerminalId terminal(outcome);
        const Move move = tables_.action(state, terminal);
        if (move.kind() == Move::Kind::shift && terminal != end_terminal) {
            entry->second = {move.kind(), blocks_.share(shift(group, terminal, move.state()))};
        } else if (move.kind() == Move::Kind::reduce && !may_be_replaced(state, terminal) &&
                   !automaton_.rules_for_tables.contains(move.rule().index)) {
            entry->second = {move.kind(), blocks_.share(reduce({group}, move.rule(), true))};
        }
        return entry->second;
    }

    // Returns the code for all these outcomes, if it is the same and needs no scan.
    std::optional<std::string> common_code(const States& group,
                                           const std::set<std::uint32_t>& outcomes,
                                           bool always_matches) {
        if (outcomes.empty()) return leave;
        const Choice& first = choice_for(group, *outcomes.begin());
        const auto agrees = [&](std::uint32_t outcome) {
            return choice_for(group, outcome) == first;
        };
        // Where nothing may match, the lexer's error must come before the reduction.
        const bool is_sure =
            first.kind == Move::Kind::error || (first.kind == Move::Kind::reduce && always_matches);
        return is_sure && std::ranges::all_of(outcomes, agrees) ? std::optional(first.code)
                                                                : std::nullopt;
    }

    bool deserves_code(const States& group, std::uint32_t outcome) {
        if (choice_for(group, outcome).code == leave) return false;
        return std::ranges::any_of(group, [&](StateId state) {
            return automaton_.viable[state].contains(TerminalId(outcome));
        });
    }

    static std::string take(const Choice& choice, std::size_t size) {
        if (choice.kind != Move::Kind::shift) return choice.code;
        return fmt::format("token.end = m.at + {}; {}", size, choice.code);
    }

    std::string by_scanning(const States& group, std::size_t byte,
                            const std::set<std::uint32_t>& outcomes) {
        SwitchCases cases;
        for (const std::uint32_t outcome : outcomes) {
            if (!deserves_code(group, outcome)) continue;
            const Choice& choice = choice_for(group, outcome);
            const std::string bound =
                fmt::format("if (token.end - m.at > {}) {} ", max_rescanned_size, leave);
            cases[(choice.kind == Move::Kind::reduce ? bound : "") + choice.code].push_back(
                outcome);
        }
        if (cases.empty()) return leave;
        return blocks_.share(fmt::format("token = {}; {}", scanner_.scan(byte),
                                         switch_source("token.outcome", cases, leave)));
    }

    // With `excludes`, the code after this one takes the token for some other word without a scan.
    std::string compare(const FixedToken& token, const Choice& choice, bool excludes) {
        const std::string after = fmt::format("m.byte({})", token.text.size());
        std::string code = fmt::format("if {} {{ {} }} ", scanner_.is_in(token.ends, after),
                                       take(choice, token.text.size()));
        // Only a word byte proves that the token is another one.
        if (excludes)
            code +=
                fmt::format("if (!{}) {} ", scanner_.is_in(tokens_.words().bytes, after), leave);
        if (token.text.size() == 1) return code;
        return fmt::format("if ({}) {{ {}}} ", ScannerSource::starts_with(token.text), code);
    }

    std::string by_first_byte(const States& group, std::size_t byte) {
        const TokenStart& first = *tokens_.of(byte);
        if (first.is_whole)
            return first.outcomes.size() == 1 ? take(choice_for(group, *first.outcomes.begin()), 1)
                                              : leave;
        if (const auto code = common_code(group, first.outcomes, first.always_matches))
            return *code;

        // A state compares only the few keywords that it treats otherwise than a name.
        std::set<std::uint32_t> others = first.outcomes;
        for (const std::uint32_t outcome : first.only_fixed) others.erase(outcome);
        const std::optional<std::string> fallback =
            common_code(group, others, first.is_word && first.always_matches);
        std::string code;
        for (const FixedToken& token : first.fixed_tokens) {
            const Choice& choice = choice_for(group, token.terminal.index);
            const bool is_wanted =
                fallback ? choice.code != *fallback
                         : choice.kind == Move::Kind::shift ||
                               (!first.is_word && deserves_code(group, token.terminal.index));
            if (is_wanted) code += compare(token, choice, fallback && *fallback != leave);
        }
        return code + (fallback ? *fallback
                                : by_scanning(group, byte,
                                              first.is_word ? word_outcomes() : first.outcomes));
    }

    // All first bytes of words share one scan.
    std::set<std::uint32_t> word_outcomes() const {
        std::set<std::uint32_t> outcomes;
        for (std::size_t byte = 0; byte < 256; ++byte) {
            const TokenStart* first = tokens_.of(byte);
            if (first != nullptr && first->is_word)
                outcomes.insert(first->outcomes.begin(), first->outcomes.end());
        }
        return outcomes;
    }

    std::string choose_move(const States& group) {
        choices_.clear();
        SwitchCases cases;
        for (std::uint32_t byte = 0; byte < 256; ++byte) {
            if (tokens_.of(byte) != nullptr) cases[by_first_byte(group, byte)].push_back(byte);
        }
        cases.erase(leave);
        std::string code;
        while (!cases.empty() && largest(cases)->second.size() > max_compared_bytes) {
            const auto tested = cases.extract(largest(cases));
            ByteSet bytes;
            for (const std::uint32_t byte : tested.mapped()) bytes[byte] = true;
            code += fmt::format("if {} {{ {} }} ", scanner_.is_in(bytes, "m.byte()"), tested.key());
        }
        return code + switch_source("m.byte()", cases, leave);
    }

    const CompiledGrammar& compiled_;
    const Grammar& grammar_;
    const ParserTables& tables_;
    const Automaton& automaton_;
    const LexerStateId lexer_state_;
    const TokenStarts tokens_;
    ScannerSource scanner_{tokens_};
    const std::uint32_t row_shift_;

    Blocks blocks_;
    std::map<std::tuple<NonterminalId, States, bool>, std::size_t> goto_numbers_;
    std::map<std::uint32_t, Choice> choices_;  // by outcome, for the group that is being written
};

// Defines the array `runs`. Most of an input is read in the lexer states that have the most rules,
// so those get their code first.
std::string runs_source(const CompiledGrammar& compiled, const Automaton& automaton) {
    const auto& states = compiled.lexicon().states;
    std::vector<LexerStateId> order;
    for (const LexerStateId state : states.ids()) order.push_back(state);
    std::ranges::stable_sort(order, std::greater(),
                             [&](LexerStateId state) { return states[state].rules.size(); });

    std::string code;
    std::vector<std::string> names(states.size(), "nullptr");
    for (const LexerStateId state : order) {
        const bool is_main = state == order.front();
        if (code.size() >= max_source_size) break;
        const std::optional<std::string> run =
            RunSource(compiled, automaton, state).source(is_main);
        if (!run || (!is_main && code.size() + run->size() > max_source_size)) continue;
        code += fmt::format("namespace lexer_state_{} {{\n{}}}\n", state.index, *run);
        names[state.index] = fmt::format("lexer_state_{}::run", state.index);
    }
    return fmt::format("{}constexpr GeneratedParser::Function functions[] = {{{}}};\n", code,
                       fmt::join(names, ", "));
}

}  // namespace

std::optional<std::string> why_no_generated_parser(const CompiledGrammar& compiled) {
    const std::size_t states = compiled.tables.parser.state_count();
    if (states > max_states)
        return fmt::format("it has {} states, and only up to {} compile quickly", states,
                           max_states);
    if (compiled.lexicon().indent) return "%indent has to see each line break and each bracket";
    if (!compiled.lexicon().kept_after.empty()) return "%after has to see each token";
    if (compiled.matcher.byte_table() == nullptr) return "its lexer has too many states";
    return std::nullopt;
}

std::string parser_source(const CompiledGrammar& compiled,
                          const std::optional<RuleSemantics>& tree) {
    const Automaton automaton(compiled);
    std::string code = runs_source(compiled, automaton);
    std::string members =
        fmt::format(".functions = functions, .token_rules_hash = {:#x}, .stops_at_comments = {}",
                    hash_token_rules(compiled.matcher), compiled.keeps_trivia);
    if (!automaton.rules_for_tables.empty()) {
        code += fmt::format("constexpr std::uint32_t stops_at_rules[] = {{{}}};\n",
                            fmt::join(automaton.rules_for_tables, ", "));
        members += ", .stops_at_rules = stops_at_rules";
    }
    if (tree) {
        code += tree_source(compiled.grammar(), *tree);
        members += fmt::format(", .tree_actions = tree_actions, .tree_rules_hash = {:#x}",
                               hash_tree_rules(compiled.grammar(), *tree));
    }
    return fmt::format("{}constexpr GeneratedParser parser{{{}}};\n", code, members);
}

}  // namespace plyx::detail
