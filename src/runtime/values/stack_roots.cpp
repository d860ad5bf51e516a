#include "runtime/values/stack_roots.hpp"

#include <algorithm>
#include <string_view>

#include "runtime/values/repetition.hpp"

namespace plyx::detail {
namespace {

// A type of the user's that is made from a token's text may well keep the view.
bool may_view_token(const ValueType* type) {
    return points_into_text(type) || (type != nullptr && type->form != Form::string &&
                                      type->size >= sizeof(std::string_view));
}

}  // namespace

StackRoots::StackRoots(Driver& driver) : driver_(driver) {
    const Program& program = driver.program();
    for (const NonterminalId id : program.grammar.nonterminals.ids()) {
        const ValueType* type = program.semantics.layout.types[program.grammar.number(id)];
        if (points_into_text(type) || same_type(type, repetition_type())) viewing_.push_back(id);
    }
}

void StackRoots::mark(LiveText& live) const {
    const ParseContext& context = driver_.context();
    const SlotStack& slots = driver_.slots();
    // An action may later ask for all the text from any symbol on, so keep that unless it is longer
    // than `max_kept_text`.
    const auto keep_if_recent = [&](std::size_t offset) {
        if (context.text().size() - offset <= context.options().max_kept_text)
            live.keep_from(offset);
    };
    live.keep_place(0);
    for (std::size_t depth = 1; slots.at(depth - 1) != slots.top(); ++depth) {
        add_symbol(depth, live);
        keep_if_recent(slots.at(depth)->begin);
    }
    keep_if_recent(slots.top()->end);
    // A syntax error may take the token before it for a misspelt keyword.
    live.keep_place(driver_.shifted_slot(driver_.shifted_depth()).begin);
}

// A reduction that makes no value leaves the `symbol` of its slot as it was. So the LR states on
// both sides of the slot must tell which symbol it holds now.
void StackRoots::add_symbol(std::size_t depth, LiveText& live) const {
    const Program& program = driver_.program();
    const Slot& slot = *driver_.slots().at(depth);
    const Span span{slot.begin, slot.end};
    const StateId from = driver_.state_at(depth - 1);
    const StateId to = driver_.state_at(depth);
    const TerminalId terminal(slot.symbol & Slot::symbol_mask);
    const auto leads_there = [&](NonterminalId id) { return program.tables.go_to(from, id) == to; };

    if (terminal.index < program.grammar.terminals.size() && terminal != error_terminal &&
        program.tables.shift_target(from, terminal) == to) {
        const bool is_viewed = may_view_token(program.semantics.layout.types[terminal.index]);
        is_viewed ? live.keep_viewed(span) : live.keep(span);
    } else if (std::ranges::any_of(viewing_, leads_there)) {
        live.keep_viewed(span);
    } else {
        live.keep_place(span.begin);
        live.keep_place(span.end);
    }
}

}  // namespace plyx::detail
