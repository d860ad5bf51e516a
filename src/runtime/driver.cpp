#include "runtime/driver.hpp"

#include <algorithm>

#include "forest/graph_stack.hpp"
#include "plyx/tree.hpp"
#include "runtime/token_values.hpp"
#include "text/compose.hpp"

namespace plyx::detail {
namespace {

constexpr std::size_t max_ends_read = 10'000;

StateId find_initial_state(const Machine& machine, std::string_view start) {
    const Grammar& grammar = machine.grammar();
    for (std::size_t i = 0; i < grammar.starts.size(); ++i) {
        if (start.empty() || grammar.name(grammar.starts[i]) == start) return StateId(i);
    }
    throw_grammar_error(machine.place, "start",
                        compose("'{}' is not a start symbol: name it in `start`", start));
}

}  // namespace

Driver::Driver(Run& run, TokenStream& tokens)
    : run_(run),
      machine_(run.machine()),
      program_(*machine_.program),
      text_(run.text().data()),
      tokens_(tokens),
      stack_(machine_.rules.layout, stack_start_),
      initial_state_(find_initial_state(machine_, run.options().start)),
      progress_{.code = program_.entering(initial_state_), .settled_top = stack_.top},
      overwritten_(run.arena()) {
    if (repairs_ && machine_.rules.tree == TreeKind::none) {
        throw_grammar_error(machine_.place, "repair",
                            "no action may see an invented token: to repair, use `build_tree`");
    }
}

void Driver::resume() {
    // If an action throws, this is how the parse has ended.
    Status status = std::exchange(status_, Status::failed);
    while (status == Status::needs_token) {
        if (second_pass_) {
            status = repair();
            break;
        }
        if (lost_) status = recover();
        if (lost_ || status == Status::failed) break;
        const Stop stop = advance_with_forks();
        if (stop == Stop::needs_token) break;
        if (stop == Stop::accept) {
            trace(Step::Kind::accept, end_terminal, span_of(*tokens_.next),
                  program_.state_of(progress_.code));
            tokens_.report_open_state();
            status = Status::accepted;
        } else if (stop == Stop::out_of_steps) {
            status = Status::failed;
        } else if (repairs_) {
            start_repair();
        } else {
            start_recovery(stop);
        }
    }
    status_ = status;
}

void Driver::deliver(ResultBase& result) {
    if (second_pass_) return deliver_repaired(result);
    result.incomplete = run_.incomplete();
    result.diagnostics = std::move(run_.diagnostics());
    if (std::exchange(status_, Status::failed) != Status::accepted) return;
    if (machine_.rules.tree == TreeKind::none) {
        return result.receive(result, stack_.top->storage());
    }
    const NonterminalId start = machine_.grammar().starts[initial_state_.index];
    Tree tree = tree_.finish(run_, start, *stack_.top);
    result.receive(result, &tree);
}

bool Driver::read_token() {
    if (tokens_.next != tokens_.last) return true;
    if (!tokens_.refill()) return false;
    // A Bison grammar may name the end token in its rules, and then it comes again.
    if (tokens_.next->outcome == end_terminal.index && ++ends_read_ > max_ends_read) {
        throw_grammar_error(machine_.place, "endless", "the rules shift the end token without end");
    }
    tokens_offered_ += static_cast<std::size_t>(tokens_.last - tokens_.next);
    return true;
}

std::size_t Driver::tokens_taken() const {
    return tokens_offered_ - static_cast<std::size_t>(tokens_.last - tokens_.next);
}

void Driver::change_lexer_state(StateChange change, Span place) {
    const Hit* last = tokens_.last;
    tokens_.change_state(change, place, tokens_.next + (progress_.has_lookahead ? 1 : 0));
    tokens_offered_ -= static_cast<std::size_t>(last - tokens_.last);
}

void Driver::grow_stack() {
    const std::size_t settled = stack_.index_of(progress_.settled_top);
    stack_.grow();
    progress_.settled_top = stack_.at(settled);
}

bool Driver::make_value(void* to, const Hit& token) {
    const TerminalId terminal(token.outcome);
    if (Box& given = run_.token_value(); given.type() != nullptr) {
        given.take(to);
        return true;
    }
    const Conversion& conversion = machine_.tokens.values[terminal];
    if (conversion.from_text == nullptr) check_token_value(run_, terminal, machine_.place);
    const std::string_view text(text_ + token.begin, token.end - token.begin);
    const std::errc failure = conversion.from_text(text_, span_of(token), to);
    if (failure == std::errc()) return true;
    run_.report(span_of(token), "number", conversion_failure(failure, text, *conversion.type));
    return false;
}

Slot& Driver::push_slot(const Slot& header) {
    if (stack_.top == stack_.limit) grow_stack();
    return *(stack_.top = ::new (stack_.top->plus_bytes(stack_.stride())) Slot(header));
}

Slot* Driver::push_empty(Code row) {
    if (stack_.top == stack_.limit) grow_stack();
    Slot* slot = stack_.top->plus_bytes(stack_.stride());
    if (slot <= progress_.settled_top) {
        if (std::exchange(overwritten_at_, tokens_taken()) != tokens_taken()) overwritten_.clear();
        overwritten_.push_back({stack_.index_of(slot), *slot});
    }
    const std::uint32_t offset = stack_.top->end;
    return stack_.top = ::new (slot) Slot{row, no_value, offset, offset};
}

// A reduction leaves `below` as it is, in the slots that it pops too. So only what empty rules
// wrote has to be undone.
std::vector<StateId> Driver::settled_states() const {
    const std::size_t depth = stack_.index_of(progress_.settled_top);
    if (depth == 0) return {initial_state_};
    std::vector<StateId> states(depth);
    for (std::size_t i = 1; i <= depth; ++i) states[i - 1] = program_.state_of(stack_.at(i)->below);
    if (overwritten_at_ == tokens_taken()) {
        for (auto old = overwritten_.rbegin(); old != overwritten_.rend(); ++old) {
            states[old->index - 1] = program_.state_of(old->header.below);
        }
    }
    states.push_back(
        shift_target(machine_.tables.parser, states.back(), TerminalId(progress_.settled_terminal))
            .value());
    return states;
}

Slot Driver::settled_slot(std::size_t index) const {
    if (overwritten_at_ == tokens_taken()) {
        for (const Overwritten& old : overwritten_) {
            if (old.index == index) return old.header;
        }
    }
    return *stack_.at(index);
}

Span Driver::span_from(Slot* first) const {
    while (first != stack_.top && first->begin == first->end) {
        first = first->plus_bytes(stack_.stride());
    }
    return {first->begin, stack_.top->end};
}

void Driver::trace(Step::Kind kind, SymbolId symbol, Span span, StateId state, RuleId rule) const {
    if (const auto& callback = run_.options().trace) {
        callback({kind, machine_.grammar().name(symbol), span, state.index, rule.index});
    }
}

bool read_token(Driver& driver) {
    return driver.read_token();
}

void grow_stack(Driver& driver) {
    driver.grow_stack();
}

bool make_value(Driver& driver, void* to, const Hit& token) {
    return driver.make_value(to, token);
}

Slot* push_empty(Driver& driver, Code row) {
    return driver.push_empty(row);
}

std::uint32_t first_offset(Driver& driver, Slot* first) {
    return static_cast<std::uint32_t>(driver.span_from(first).begin);
}

}  // namespace plyx::detail
