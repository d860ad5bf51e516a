#include "values/stack_needs.hpp"

#include <algorithm>
#include <span>
#include <string_view>

#include "values/repetition.hpp"

namespace plyx::detail {
namespace {

// A type of the user's that is made from a token's text may well keep the view.
bool may_view_token(const ValueType* type) {
    return holds_view(type) || (type != nullptr && type->form != Form::string &&
                                type->size >= sizeof(std::string_view));
}

}  // namespace

bool holds_view(const ValueType* type) {
    return type != nullptr &&
           (type->form == Form::token || type->form == Form::view ||
            std::ranges::any_of(std::span(type->parts, type->part_count), holds_view));
}

StackNeeds::StackNeeds(Driver& driver) : driver_(driver) {
    const Program& program = driver.program();
    for (const NonterminalId id : program.grammar.nonterminals.ids()) {
        const ValueType* type = program.semantics.layout.types[program.grammar.number(id)];
        if (holds_view(type) || same_type(type, repetition_type())) viewing_.push_back(id);
    }
}

void StackNeeds::add_to(TextNeeds& needs) const {
    const Run& run = driver_.run();
    const SlotStack& slots = driver_.slots();
    // Any symbol may become the start of one whose text or inner places an action asks for.
    const auto keep_if_recent = [&](std::size_t offset) {
        if (run.text().size() - offset <= run.options().max_kept_text) needs.keep_from(offset);
    };
    needs.keep_place(0);
    for (std::size_t depth = 1; slots.at(depth - 1) != slots.top(); ++depth) {
        add_symbol(depth, needs);
        keep_if_recent(slots.at(depth)->begin);
    }
    keep_if_recent(slots.top()->end);
    // A syntax error may take the token before it for a misspelt keyword.
    needs.keep_place(driver_.shifted_slot(driver_.shifted_depth()).begin);
}

// A reduction that has no value to make leaves the slot's `symbol` as it was. The states tell.
void StackNeeds::add_symbol(std::size_t depth, TextNeeds& needs) const {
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
        is_viewed ? needs.keep_viewed(span) : needs.keep(span);
    } else if (std::ranges::any_of(viewing_, leads_there)) {
        needs.keep_viewed(span);
    } else {
        needs.keep_place(span.begin);
        needs.keep_place(span.end);
    }
}

}  // namespace plyx::detail
