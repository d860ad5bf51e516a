#include "emit/driver_source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <vector>

#include "runtime/program.hpp"

namespace plyx::detail {
namespace {

// A compiler needs up to a second for every twenty states.
constexpr std::size_t max_coded_states = 200;

// By statement, the values that lead to it.
using Cases = std::map<std::string, std::vector<std::uint32_t>>;

std::string stop(std::string_view reason) {
    return fmt::format("return m.stop(Stop::{});", reason);
}

// The statement with the most values is the default.
std::string switch_on(std::string_view value, const Cases& cases) {
    const auto usual =
        std::ranges::max_element(cases, {}, [](const auto& one) { return one.second.size(); });
    if (cases.size() == 1) return fmt::format("        {}\n", usual->first);
    std::string text = fmt::format("        switch ({}) {{\n", value);
    for (const auto& [statement, values] : cases) {
        if (statement == usual->first) continue;
        text += "            ";
        for (const std::uint32_t one : values) text += fmt::format("case {}: ", one);
        text += statement + '\n';
    }
    return text + fmt::format("            default: {}\n        }}\n", usual->first);
}

// A label that nothing jumps to is a warning, so each block is written only once it is named.
class DriverWriter {
public:
    DriverWriter(const Grammar& grammar, const ParserTables& tables)
        : grammar_(grammar), tables_(tables), kernels_(tables.split_kernels()) {}

    std::string write() {
        Cases entries;
        std::string blocks;
        for (const StateId state : tables_.states.ids()) {
            if (accepts(state)) continue;
            entries[enter(state)].push_back(state.index);
            states_[state] = state_block(state);
        }
        for (const auto& [state, block] : states_) {
            if (const auto shift = shifts_.find(state); shift != shifts_.end()) {
                blocks += shift->second;
            }
            blocks += block;
        }
        for (const auto& [rule, block] : reductions_) blocks += block;
        for (const auto& [symbol, block] : gotos_) blocks += block;
        return fmt::format(
            R"([](const plyx::detail::Mover& start, [[maybe_unused]] unsigned state) {{
        using plyx::detail::Stop;
        plyx::detail::Mover m = start;
{}{}    }})",
            switch_on("state", entries), blocks);
    }

private:
    bool accepts(StateId state) const { return is_accepting(grammar_, kernels_[state].front()); }

    static std::string enter(StateId state) { return fmt::format("goto state_{};", state.index); }

    std::string state_block(StateId state) {
        const std::string head = fmt::format("    state_{}:\n        m.row = {};\n", state.index,
                                             state.index << Program::least_row_shift);
        if (const Move move = tables_.immediate(state); move.kind() == Move::Kind::reduce) {
            return fmt::format("{}        {}\n", head, reduce(move.rule()));
        }
        Cases cases;
        for (const TerminalId terminal : grammar_.terminals.ids()) {
            cases[on_terminal(state, terminal)].push_back(terminal.index);
        }
        return fmt::format("{}        if (!m.look()) {}\n{}", head, stop("needs_token"),
                           switch_on("m.next->outcome", cases));
    }

    std::string on_terminal(StateId state, TerminalId terminal) {
        const Move move = tables_.action(state, terminal);
        const bool shifts = move.kind() == Move::Kind::shift;
        if (shifts && !accepts(move.state())) return shift(move.state(), terminal);
        return "m.progress.has_lookahead = true; " +
               (move.kind() == Move::Kind::reduce ? reduce(move.rule())
                                                  : stop(shifts ? "accept" : "syntax_error"));
    }

    // Only one terminal leads to a state.
    std::string shift(StateId state, TerminalId terminal) {
        shifts_[state] = fmt::format("    shift_{}:\n        if (!m.shift({})) {}\n", state.index,
                                     terminal.index, stop("bad_value"));
        return fmt::format("goto shift_{};", state.index);
    }

    std::string reduce(RuleId id) {
        if (!reductions_.contains(id)) {
            const Rule& rule = grammar_.rules[id];
            reductions_[id] =
                fmt::format("    reduce_{0}:\n        if (!m.reduce({0}, {1})) {2}\n        {3}\n",
                            id.index, rule.rhs.size(), stop("failed_rule"), go_to(rule.lhs));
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
            const auto below = fmt::format("m.top->below >> {}", Program::least_row_shift);
            gotos_[symbol] =
                fmt::format("    after_{}:\n{}", symbol.index, switch_on(below, cases));
        }
        return fmt::format("goto after_{};", symbol.index);
    }

    const Grammar& grammar_;
    const ParserTables& tables_;
    IdVector<StateId, std::span<const LrItem>> kernels_;
    std::map<StateId, std::string> states_, shifts_;
    std::map<RuleId, std::string> reductions_;
    std::map<NonterminalId, std::string> gotos_;
};

}  // namespace

std::optional<std::string> driver_source(const Grammar& grammar, const ParserTables& tables) {
    if (tables.state_count() == 0 || tables.state_count() > max_coded_states) return std::nullopt;
    return DriverWriter(grammar, tables).write();
}

}  // namespace plyx::detail
