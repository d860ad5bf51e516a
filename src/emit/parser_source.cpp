#include "emit/parser_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "emit/switch_text.hpp"

namespace plyx::detail {
namespace {

// Past these, a compiler needs too long: for any parser, and for one whose states each begin their
// own scans.
constexpr std::size_t max_coded_states = 1500;
constexpr std::size_t max_scanning_states = 300;

// A label that nothing jumps to is a warning, so each is written only if it has been named.
class ParserWriter {
public:
    ParserWriter(const Grammar& grammar, const ParserTables& tables, const ScannerSource* scanner)
        : grammar_(grammar), tables_(tables), scanner_(scanner) {
        for (std::size_t start = 0; start < grammar.starts.size(); ++start) {
            const StateId read = tables.go_to(StateId(start), grammar.starts[start]);
            if (const auto ended = tables.shift_target(read, end_terminal))
                accepting_.insert(*ended);
        }
    }

    std::string write() {
        Cases entries;
        IdVector<StateId, std::string> decisions(tables_.state_count());
        for (const StateId state : tables_.states.ids()) {
            if (accepting_.contains(state) || !reads_token(state)) continue;
            entries[fmt::format("goto decide_{};", state.index)].push_back(state.index);
            decisions[state] = decision(state);
        }
        while (!unwritten_.empty()) {
            const StateId state = unwritten_.back();
            unwritten_.pop_back();
            entered_[state] = entrance(state);
        }

        std::string blocks;
        for (const StateId state : tables_.states.ids()) {
            if (shifts_.contains(state)) blocks += shifts_[state];
            if (after_reductions_.contains(state))
                blocks += fmt::format("state_{}:\n", state.index);
            if (entered_.contains(state)) blocks += entered_[state];
            blocks += decisions[state];
        }
        for (const auto& [rule, block] : reductions_) blocks += block;
        for (const auto& [symbol, block] : gotos_) blocks += block;
        return fmt::format(R"(PLYX_LARGE_FUNCTION Stop parse(Frame& frame) {{
    Mover m{{frame}};
    goto decide;
scan:
    m.scan();
scanned:
    if (m.terminal == Hit::dropped) goto scan;
    if (m.terminal >= {} && !m.ask()) return m.stop(Stop::needs_token);
decide:
{}{}unexpected:
    if (m.terminal >= {}) goto scanned;
    return m.stop(Stop::syntax_error);
}}

)",
                           grammar_.terminals.size(), switch_on("m.mark", entries), blocks,
                           grammar_.terminals.size());
    }

private:
    bool reads_token(StateId state) const {
        return tables_.immediate(state).kind() != Move::Kind::reduce;
    }

    void enter(StateId state) {
        if (entered_.try_emplace(state).second) unwritten_.push_back(state);
    }

    // What a state does before it has a lookahead. It falls through to the decision.
    std::string entrance(StateId state) {
        const std::string head = fmt::format("    m.mark = {};\n", state.index);
        if (!reads_token(state)) {
            return fmt::format("{}    {}\n", head, reduce(tables_.immediate(state).rule()));
        }
        const LrItem item = kernels_[state].front();
        const bool follows_token = grammar_.rules[item.rule].rhs[item.dot - 1].is_terminal();
        const std::string check =
            follows_token
                ? ""
                : fmt::format("    if (m.has_lookahead()) goto decide_{};\n", state.index);
        return head + check + scan(state);
    }

    std::string decision(StateId state) {
        Cases cases;
        for (const TerminalId terminal : grammar_.terminals.ids()) {
            cases[on_terminal(state, terminal)].push_back(terminal.index);
        }
        const Move otherwise = tables_.states[state].otherwise;
        const std::string label = fmt::format("decide_{}:\n", state.index);
        if (otherwise.kind() != Move::Kind::reduce) {
            return label + switch_on("m.terminal", cases, "goto unexpected;");
        }
        return label + switch_on("m.terminal", cases);
    }

    // The scanner's first branch serves as the parser's too: a token of one byte goes straight to
    // its move. Any first byte that this state has no use for is left to the whole scan.
    std::string scan(StateId state) {
        const bool has_default = tables_.states[state].otherwise.kind() == Move::Kind::reduce;
        const std::string check = has_default
                                      ? fmt::format("    if (m.terminal >= {}) goto scanned;\n",
                                                    grammar_.terminals.size())
                                      : "";
        if (scanner_ == nullptr || tables_.state_count() > max_scanning_states) {
            return "    m.scan();\n" + check;
        }
        const LexerStateId lexer_state = likely_lexer_state(state);
        std::string label;
        std::string text = "    if (m.at >= m.in_line_until) goto scan;\n";
        if (scanner_->openings.size() > 1) {
            text += fmt::format("    if (frame.lease.scanner.generated_state != {}) goto scan;\n",
                                lexer_state.index);
        }
        const std::string again = fmt::format("goto scan_{};", state.index);
        Cases cases;
        std::string others;
        for (const Opening& opening : scanner_->openings[lexer_state]) {
            const bool is_blank = opening.kind == Opening::Kind::blank;
            if (is_blank && std::ranges::count(opening.bytes, ' ') != 0) {
                text += "    if (frame.lease.byte(m.at) == ' ') ++m.at;\n";
            }
            if (is_blank || opening.outcomes.contains(Hit::dropped)) {
                label = fmt::format("scan_{}:\n", state.index);
            } else if (count_moves(state, opening) == 0) {
                continue;
            }
            const std::string statement =
                is_blank
                    ? fmt::format("m.at = {}(frame.lease, m.at + 1); {}", opening.function, again)
                    : take(state, opening, again);
            if (opening.test.empty()) {
                cases[statement].insert(cases[statement].end(), opening.bytes.begin(),
                                        opening.bytes.end());
            } else {
                others += fmt::format("if ({}) {{ {} }}\n            ", opening.test, statement);
            }
        }
        return label + text + switch_on("frame.lease.byte(m.at)", cases, others + "goto scan;");
    }

    std::string take(StateId state, const Opening& opening, const std::string& again) {
        const TerminalId likeliest(opening.likeliest);
        if (opening.kind == Opening::Kind::one_byte) {
            return fmt::format("m.take(Ending{{{}, m.at + 1}}); {}", likeliest.index,
                               on_terminal(state, likeliest));
        }
        std::string text = fmt::format("m.take({}(frame.lease, m.at)); ", opening.function);
        if (has_move(state, likeliest.index)) {
            text += fmt::format("if (m.terminal == {}) {} ", likeliest.index,
                                on_terminal(state, likeliest));
        }
        if (opening.outcomes.contains(Hit::dropped)) {
            text += fmt::format("if (m.terminal == Hit::dropped) {} ", again);
        }
        return text + fmt::format("if (m.terminal >= {}) goto scanned; goto decide_{};",
                                  grammar_.terminals.size(), state.index);
    }

    bool has_move(StateId state, std::uint32_t outcome) const {
        return outcome < grammar_.terminals.size() &&
               tables_.action(state, TerminalId(outcome)).kind() != Move::Kind::error;
    }

    std::size_t count_moves(StateId state, const Opening& opening) const {
        const auto moves = [&](std::uint32_t outcome) { return has_move(state, outcome); };
        return static_cast<std::size_t>(std::ranges::count_if(opening.outcomes, moves));
    }

    // The one that makes the most terminals which the state can use.
    LexerStateId likely_lexer_state(StateId state) const {
        LexerStateId best;
        std::size_t most = 0;
        for (const LexerStateId candidate : scanner_->openings.ids()) {
            std::size_t count = 0;
            for (const Opening& opening : scanner_->openings[candidate]) {
                count += count_moves(state, opening);
            }
            if (count > most) best = candidate;
            most = std::max(most, count);
        }
        return best;
    }

    std::string on_terminal(StateId state, TerminalId terminal) {
        const Move move = tables_.action(state, terminal);
        if (move.kind() == Move::Kind::reduce) return reduce(move.rule());
        if (move.kind() != Move::Kind::shift) return "goto unexpected;";
        if (accepting_.contains(move.state())) return "return m.stop(Stop::accept);";

        // Only one terminal leads to a state.
        enter(move.state());
        const bool may_have_value = !grammar_.terminals[terminal].quoted;
        shifts_[move.state()] =
            fmt::format("shift_{}:\n    if (!m.shift({}{})) return m.stop(Stop::bad_value);\n",
                        move.index(), terminal.index, may_have_value ? "" : ", false");
        return fmt::format("goto shift_{};", move.index());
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
                const StateId target = tables_.go_to(below, symbol);
                enter(target);
                after_reductions_.insert(target);
                cases[fmt::format("goto state_{};", target.index)].push_back(below.index);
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
    std::set<StateId> accepting_;

    std::vector<StateId> unwritten_;
    std::set<StateId> after_reductions_;
    std::map<StateId, std::string> entered_, shifts_;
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
