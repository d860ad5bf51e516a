#include "runtime/parser/program.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "runtime/parser/driver.hpp"

namespace plyx::detail {
namespace {

constexpr std::size_t max_dense_entries = std::size_t{1} << 21;

// The FromText of a terminal whose value only a callback can give. It always fails.
std::errc make_no_value(const char* /*input*/, Span /*span*/, void* /*to*/) {
    return std::errc::invalid_argument;
}

// The call of a rule that ends in `-> fail`. It does what an action does with `Control::fail`.
void fail_with_message(const Call& call, Slot* first, const char* /*text*/, Frame& frame) {
    Driver& driver = Driver::of(frame);
    driver.slots().destroy_values(first);
    driver.context().report({first->begin, frame.stack.top->end}, "user", call.rule->failure);
    driver.fail_rule();
}

}  // namespace

Program::Program(const Grammar& of_grammar, const ParserTables& of_tables, const LexerTables& lexer,
                 const TokenSemantics& tokens, RuleSemantics of_semantics)
    : grammar(of_grammar), tables(of_tables), semantics(std::move(of_semantics)) {
    const auto stride = static_cast<std::int32_t>(semantics.layout.stride);
    reductions_.reserve(grammar.rules.size());
    for (const RuleId rule : grammar.rules.ids()) {
        const auto length = static_cast<std::uint32_t>(grammar.rules[rule].rhs.size());
        reductions_.push_back({.call = semantics.calls[rule],
                               .to_first = (1 - static_cast<std::int32_t>(length)) * stride,
                               .length = length});
    }
    if (grammar.has_failing_rules) bind_failing_rules();
    for (const TerminalId terminal : grammar.terminals.ids()) {
        const FromText from_text = tokens.values[terminal].from_text;
        const bool has_value = semantics.layout.types[terminal.index] != nullptr;
        converters_.push_back(!has_value             ? nullptr
                              : from_text != nullptr ? from_text
                                                     : make_no_value);
    }

    all_terminals_.assign(grammar.terminals.size(), 1);
    for (const std::vector<TokenConflict>& of_state : lexer.conflicts) {
        for (const TokenConflict& conflict : of_state) {
            in_conflict_.resize(grammar.terminals.size());
            in_conflict_[conflict.terminal.index] = 1;
        }
    }

    if (row_shift_ != 0)
        dense_.assign(row_of(StateId(tables.state_count())) / sizeof(Code), code::error);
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

void Program::bind_failing_rules() {
    for (const RuleId id : grammar.rules.ids()) {
        const Rule& rule = grammar.rules[id];
        if (!rule.fails()) continue;
        reductions_[id.index].call = {
            .invoke = fail_with_message, .rule = &rule, .symbol = grammar.number(rule.lhs)};
    }
    const auto fails = [&](LrItem item) { return grammar.rules[item.rule].fails(); };
    for (const std::span<const LrItem> kernel : tables.split_kernels())
        only_fails_.add(std::ranges::all_of(kernel, fails));
}

std::uint32_t Program::row_shift(const Grammar& grammar, const ParserTables& tables) {
    // A row's offset is used as a code, whose low three bits are flags. So a row must take at least
    // eight bytes, which is two entries.
    const std::size_t width = std::max<std::size_t>(std::bit_ceil(grammar.symbol_count()), 2);
    if (width * tables.state_count() > max_dense_entries) return 0;
    return static_cast<std::uint32_t>(std::countr_zero(width * sizeof(Code)));
}

Code Program::code_to_enter(StateId state) {
    const Move move = tables.immediate(state);
    if (move.kind() != Move::Kind::reduce) {
        return is_dense() ? row_of(state) : state.index << code::flag_bits;
    }
    if (!grammar.rules[move.rule()].rhs.empty()) return reducing(move.rule().index);
    reductions_.push_back(Reduction(reductions_[move.rule().index]));
    reductions_.back().row = row_of(state);
    return reducing(reductions_.size() - 1);
}

void Program::fill_dense(StateId state) {
    Code* codes = &dense_[row_of(state) / sizeof(Code)];
    const auto code_for = [&](Move move, TerminalId terminal) {
        return past_unit_reductions(code_of(move, terminal), state);
    };
    // A state's default move is never a shift, so its code is the same for every terminal.
    std::fill_n(codes, grammar.terminals.size(),
                code_for(tables.states[state].otherwise, end_terminal));
    tables.actions.for_each(state.index, [&](std::size_t terminal, std::uint32_t bits) {
        codes[terminal] = code_for(Move::from_bits(bits), TerminalId(terminal));
    });
    tables.for_each_goto(state, [&](NonterminalId symbol, StateId target) {
        codes[grammar.number(symbol)] = past_unit_reductions(entering(target), state);
    });
}

const Reduction* Program::unit_reduction(Code code) const {
    if ((code & code::reduces) == 0) return nullptr;
    const Reduction& reduction = reductions_[code >> code::flag_bits];
    return reduction.length == 1 && reduction.call.invoke == nullptr ? &reduction : nullptr;
}

// Skips the unit reductions that follow at once when a symbol is pushed on the state `below`.
Code Program::past_unit_reductions(Code code, StateId below) const {
    while (const Reduction* unit = unit_reduction(code)) {
        if ((code & code::keeps_token) != 0)
            return unit->call.symbol << code::flag_bits | code::unit;
        code = entering(tables.go_to(below, unit->call.rule->lhs)) | (code & code::has_value);
    }
    return code;
}

}  // namespace plyx::detail
