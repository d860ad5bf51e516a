#include "parse/program.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace plyx::detail {
namespace {

constexpr std::size_t max_dense_entries = std::size_t{1} << 21;

// For a terminal whose value only a callback can give.
std::errc make_no_value(const char* /*input*/, Span /*span*/, void* /*to*/) {
    return std::errc::invalid_argument;
}

}  // namespace

Program::Program(const Grammar& of_grammar, const ParserTables& of_tables,
                 const ParserTables& of_sure_tables, const TokenSemantics& tokens,
                 RuleSemantics of_semantics, const GeneratedCode* generated)
    : grammar(of_grammar),
      tables(of_tables),
      sure_tables(of_sure_tables),
      semantics(std::move(of_semantics)),
      coded_(generated != nullptr ? generated->parse : nullptr) {
    const auto stride = static_cast<std::int32_t>(semantics.layout.stride);
    reductions_.reserve(grammar.rules.size());
    for (const RuleId rule : grammar.rules.ids()) {
        const auto length = static_cast<std::uint32_t>(grammar.rules[rule].rhs.size());
        reductions_.push_back({.call = semantics.calls[rule],
                               .to_first = (1 - static_cast<std::int32_t>(length)) * stride,
                               .length = length});
    }
    for (const TerminalId terminal : grammar.terminals.ids()) {
        const FromText from_text = tokens.values[terminal].from_text;
        const bool has_value = semantics.layout.types[terminal.index] != nullptr;
        makers_.push_back(!has_value ? nullptr : from_text != nullptr ? from_text : make_no_value);
    }

    // Generated code takes it that no quoted terminal has a value.
    for (const TerminalId terminal : grammar.terminals.ids()) {
        if (grammar.terminals[terminal].quoted && makers_[terminal.index] != nullptr)
            coded_ = nullptr;
    }

    // The low bits of a code are its flags.
    const std::size_t width = std::max<std::size_t>(std::bit_ceil(grammar.symbol_count()), 2);
    if (coded_ == nullptr && width * tables.state_count() <= max_dense_entries) {
        mark_shift_ = static_cast<std::uint32_t>(std::countr_zero(width * sizeof(Code)));
        dense_.assign(width * tables.state_count(), code::error);
    }
    for (const StateId state : tables.states.ids()) entering_.add(code_to_enter(state));
    for (std::size_t start = 0; start < grammar.starts.size(); ++start) {
        const StateId read = tables.go_to(StateId(start), grammar.starts[start]);
        if (const auto ended = tables.shift_target(read, end_terminal)) {
            entering_[*ended] = code::accept;
        }
    }
    if (!is_dense()) return;
    for (const StateId state : tables.states.ids()) fill_dense(state);
}

Code Program::code_to_enter(StateId state) {
    const Move move = tables.immediate(state);
    if (move.kind() != Move::Kind::reduce) {
        return is_dense() ? mark_of(state) : state.index << code::flag_bits;
    }
    if (!grammar.rules[move.rule()].rhs.empty()) return reducing(move.rule().index);
    reductions_.push_back(Reduction(reductions_[move.rule().index]));
    reductions_.back().mark = mark_of(state);
    return reducing(reductions_.size() - 1);
}

void Program::fill_dense(StateId state) {
    Code* codes = &dense_[mark_of(state) / sizeof(Code)];
    const auto code_for = [&](Move move, TerminalId terminal) {
        return past_idle_reductions(code_of(move, terminal), state);
    };
    // A state's other move is never a shift, so it is the same for every terminal.
    std::fill_n(codes, grammar.terminals.size(),
                code_for(sure_tables.states[state].otherwise, end_terminal));
    sure_tables.actions.for_each(state.index, [&](std::size_t terminal, std::uint32_t bits) {
        codes[terminal] = code_for(Move::from_bits(bits), TerminalId(terminal));
    });
    tables.gotos.for_each(state.index, [&](std::size_t nonterminal, std::uint32_t target) {
        codes[grammar.number(NonterminalId(nonterminal))] =
            past_idle_reductions(entering(StateId(target)), state);
    });
}

const Reduction* Program::idle_reduction(Code code) const {
    if ((code & code::reduces) == 0) return nullptr;
    const Reduction& reduction = reductions_[code >> code::flag_bits];
    return reduction.length == 1 && reduction.call.invoke == nullptr ? &reduction : nullptr;
}

// Where the symbol has just come, the state below it is known here.
Code Program::past_idle_reductions(Code code, StateId below) const {
    while (const Reduction* idle = idle_reduction(code)) {
        if ((code & code::stays) != 0) return idle->call.symbol << code::flag_bits | code::renames;
        code = entering(tables.go_to(below, idle->call.rule->lhs)) | (code & code::has_value);
    }
    return code;
}

}  // namespace plyx::detail
