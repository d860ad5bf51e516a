#include "runtime/program.hpp"

#include <bit>

namespace plyx::detail {
namespace {

constexpr std::size_t max_dense_entries = std::size_t{1} << 19;

}  // namespace

Program::Program(const Grammar& grammar, const ParserTables& tables, const RuleSemantics& semantics,
                 CodedDriver generated)
    : coded_(generated) {
    const auto stride = static_cast<std::int32_t>(semantics.layout.stride);
    for (const RuleId rule : grammar.rules.ids()) {
        const auto length = static_cast<std::int32_t>(grammar.rules[rule].rhs.size());
        reductions_.push_back(
            {.call = semantics.calls[rule], .to_first = (1 - length) * stride, .rule = rule.index});
    }
    for (const TerminalId terminal : grammar.terminals.ids()) {
        shift_flags_.add(semantics.layout.types[terminal.index] != nullptr ? code::has_value : 0);
    }

    const std::size_t width = std::bit_ceil(grammar.symbol_count());
    if (coded_ == nullptr && width * tables.state_count() <= max_dense_entries) {
        row_shift_ = std::countr_zero(width * sizeof(Code));
        dense_.assign(width * tables.state_count(), code::error);
    }

    const IdRange<StateId> states{tables.state_count()};
    const auto kernels = tables.split_kernels();
    for (const StateId state : states) {
        const Move move = tables.immediate(state);
        if (is_accepting(grammar, kernels[state].front())) {
            entering_.add(code::accept);
        } else if (move.kind() != Move::Kind::reduce) {
            entering_.add(row_of(state));
        } else if (!grammar.rules[move.rule()].rhs.empty()) {
            entering_.add(reducing(move.rule().index));
        } else {
            entering_.add(reducing(reductions_.size()));
            reductions_.push_back(reductions_[move.rule().index]);
            reductions_.back().row = row_of(state);
        }
    }
    if (!is_dense()) return;
    for (const StateId state : states) fill_row(state, grammar, tables);
}

void Program::fill_row(StateId state, const Grammar& grammar, const ParserTables& tables) {
    Code* row = &dense_[row_of(state) / sizeof(Code)];
    for (const TerminalId terminal : grammar.terminals.ids()) {
        row[terminal.index] =
            past_idle_reductions(code_of(tables.action(state, terminal), terminal), state, tables);
    }
    for (const NonterminalId nonterminal : grammar.nonterminals.ids()) {
        if (!tables.has_goto(state, nonterminal)) continue;
        row[grammar.number(nonterminal)] =
            past_idle_reductions(entering(tables.go_to(state, nonterminal)), state, tables);
    }
}

const Reduction* Program::idle_reduction(Code code) const {
    if ((code & code::reduces) == 0) return nullptr;
    const Reduction& reduction = reductions_[code >> code::flag_bits];
    return reduction.to_first == 0 && reduction.call.invoke == nullptr ? &reduction : nullptr;
}

// Where the symbol has just come, the state below it is known here.
Code Program::past_idle_reductions(Code code, StateId below, const ParserTables& tables) const {
    while (const Reduction* idle = idle_reduction(code)) {
        if ((code & code::stays) != 0) return idle->call.symbol << code::flag_bits | code::renames;
        code = entering(tables.go_to(below, idle->call.rule->lhs)) | (code & code::has_value);
    }
    return code;
}

}  // namespace plyx::detail
