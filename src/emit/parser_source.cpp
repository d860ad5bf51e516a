#include "emit/parser_source.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "emit/state_scan_source.hpp"
#include "emit/switch_text.hpp"

namespace plyx::detail {
namespace {

// Past this many states, a compiler would need too long for moves and scans in line.
constexpr std::size_t max_states_in_line = 300;
// And past this many, for any parser.
constexpr std::size_t max_coded_states = 1200;

// States that make the same moves share the code that scans and decides. A label that nothing jumps
// to is a warning, so each block is written only once it is named.
class ParserWriter {
public:
    ParserWriter(const Grammar& grammar, const ParserTables& tables, const ScannerSource* scanner)
        : grammar_(grammar), tables_(tables), scanner_(scanner), deciders_(tables.state_count()) {}

    std::string write() {
        Cases entries;
        std::map<std::string, StateId> decisions;
        for (const StateId state : tables_.states.ids()) {
            if (accepts(state) || !reads_token(state)) continue;
            deciders_[state] = decisions.try_emplace(decision(state), state).first->second;
            entries[fmt::format("goto decide_{};", deciders_[state].index)].push_back(state.index);
        }
        std::map<StateId, std::string> states;
        while (!unwritten_.empty()) {
            const StateId state = unwritten_.back();
            unwritten_.pop_back();
            states[state] = state_block(state);
        }

        std::string blocks;
        for (const auto& [text, state] : decisions) {
            if (scanning_.contains(state)) blocks += scan_block(state);
            blocks += fmt::format("decide_{}:\n{}", state.index, text);
        }
        for (const auto& [state, block] : states) blocks += block;
        for (const auto& [rule, block] : reductions_) blocks += block;
        for (const auto& [symbol, block] : gotos_) blocks += block;
        return fmt::format(R"(PLYX_LARGE_FUNCTION Stop parse(Frame& frame) {{
    {3} m{{frame}};
    goto decide;
scan:
    m.scan();
scanned:
    if (m.terminal == Hit::dropped) goto scan;
    if (m.terminal >= {0} && !m.ask()) return m.stop(Stop::needs_token);
decide:
{1}{2}unexpected:
    if (m.terminal >= {0}) goto scanned;
    return m.stop(Stop::syntax_error);
}}

)",
                           grammar_.terminals.size(), switch_on("m.mark", entries), blocks,
                           is_in_line() ? "Mover" : "CallingMover");
    }

private:
    bool is_in_line() const { return tables_.state_count() <= max_states_in_line; }
    bool reads_token(StateId state) const {
        return tables_.immediate(state).kind() != Move::Kind::reduce;
    }
    bool accepts(StateId state) const {
        const LrItem item = kernels_[state].front();
        return item.rule.index < grammar_.starts.size() && item.dot == 2;
    }

    std::string decision(StateId state) {
        Cases cases;
        for (const TerminalId terminal : grammar_.terminals.ids()) {
            cases[on_terminal(state, terminal)].push_back(terminal.index);
        }
        return switch_on("m.terminal", cases, on_move(tables_.states[state].otherwise));
    }

    // It falls through to the state's decision.
    std::string scan_block(StateId state) {
        const std::string label = fmt::format("scan_{}:\n", state.index);
        const std::string check =
            fmt::format("if (m.terminal >= {}) goto scanned;", grammar_.terminals.size());
        if (scanner_ == nullptr || !is_in_line()) {
            return fmt::format("{}    m.scan();\n    {}\n", label, check);
        }
        const auto on = [&](std::uint32_t outcome) -> std::optional<std::string> {
            if (outcome >= grammar_.terminals.size()) return std::nullopt;
            const Move move = tables_.action(state, TerminalId(outcome));
            if (move.kind() == Move::Kind::error) return std::nullopt;
            return on_move(move);
        };
        return label + state_scan_source(*scanner_,
                                         {on, fmt::format("goto scan_{};", state.index),
                                          fmt::format("{} goto decide_{};", check, state.index)});
    }

    // From the shift or the goto that enters it. Only one symbol leads to a state.
    std::string state_block(StateId state) {
        const LrItem item = kernels_[state].front();
        const SymbolId symbol = grammar_.rules[item.rule].rhs[item.dot - 1];
        std::string text = fmt::format("state_{}:\n", state.index);
        if (symbol.is_terminal()) {
            const bool may_have_value = !grammar_.terminals[symbol.terminal()].quoted;
            text += fmt::format("    if (!m.shift({}{})) return m.stop(Stop::bad_value);\n",
                                symbol.terminal().index, may_have_value ? "" : ", false");
        }
        text += fmt::format("    m.mark = {};\n", state.index);
        if (!reads_token(state)) {
            return fmt::format("{}    {}\n", text, reduce(tables_.immediate(state).rule()));
        }
        const StateId decider = deciders_[state];
        scanning_.insert(decider);
        if (!symbol.is_terminal()) {
            text += fmt::format("    if (m.has_lookahead()) goto decide_{};\n", decider.index);
        }
        return fmt::format("{}    goto scan_{};\n", text, decider.index);
    }

    std::string on_terminal(StateId state, TerminalId terminal) {
        return on_move(tables_.action(state, terminal));
    }

    std::string on_move(Move move) {
        if (move.kind() == Move::Kind::reduce) return reduce(move.rule());
        if (move.kind() != Move::Kind::shift) return "goto unexpected;";
        return accepts(move.state()) ? "return m.stop(Stop::accept);" : enter(move.state());
    }

    std::string enter(StateId state) {
        if (entered_.insert(state).second) unwritten_.push_back(state);
        return fmt::format("goto state_{};", state.index);
    }

    std::string reduce(RuleId id) {
        if (!reductions_.contains(id)) {
            const Rule& rule = grammar_.rules[id];
            reductions_[id] = fmt::format(
                "reduce_{0}:\n    if (!m.reduce(frame.reductions[{0}], {1})) "
                "return m.stop(Stop::failed_rule);\n    {2}\n",
                id.index, rule.rhs.size(), go_to(rule.lhs));
        }
        return fmt::format("goto reduce_{};", id.index);
    }

    std::string go_to(NonterminalId symbol) {
        if (!gotos_.contains(symbol)) {
            Cases cases;
            for (const StateId below : tables_.states.ids()) {
                if (!tables_.has_goto(below, symbol)) continue;
                cases[enter(tables_.go_to(below, symbol))].push_back(below.index);
            }
            gotos_[symbol] =
                fmt::format("after_{}:\n{}", symbol.index, switch_on("m.top->below", cases));
        }
        return fmt::format("goto after_{};", symbol.index);
    }

    const Grammar& grammar_;
    const ParserTables& tables_;
    const ScannerSource* scanner_;
    IdVector<StateId, std::span<const LrItem>> kernels_ = tables_.split_kernels();
    IdVector<StateId, StateId> deciders_;  // the first state with the same moves

    std::set<StateId> entered_, scanning_;
    std::vector<StateId> unwritten_;
    std::map<RuleId, std::string> reductions_;
    std::map<NonterminalId, std::string> gotos_;
};

}  // namespace

std::optional<std::string> parser_source(const Grammar& grammar, const ParserTables& tables,
                                         const ScannerSource* scanner) {
    if (tables.state_count() == 0 || tables.state_count() > max_coded_states) return std::nullopt;
    return ParserWriter(grammar, tables, scanner).write();
}

}  // namespace plyx::detail
