#include "runtime/parser/driver.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "runtime/parser/driver_loop.hpp"
#include "runtime/types/numbers.hpp"
#include "support/text/compose.hpp"

namespace plyx::detail {
namespace {

// Stands for the terminal of the last shift after `forget_last_shift`.
constexpr std::uint32_t no_terminal = TokenMatch::none;

// Returns the span of the slots from `first` to `top`, without the empty symbols at its start.
Span span_of_slots(Slot* first, const Slot* top, std::ptrdiff_t stride) {
    while (first != top && first->begin == first->end) first = first->plus_bytes(stride);
    return {first->begin, top->end};
}

}  // namespace

StateId find_initial_state(const ParseContext& context) {
    const std::string_view only = context.vocabulary().only_start;
    const std::string_view start = context.options().start.empty() ? only : context.options().start;
    if (start.empty()) return StateId(0);
    if (!only.empty() && start != only) {
        throw_grammar_error(
            context.vocabulary().place, "start",
            compose("this parser was built for '{}' alone, not for '{}'", only, start));
    }
    if (const auto index = context.grammar().find_start(start)) return StateId(*index);
    throw_grammar_error(context.vocabulary().place, "start",
                        compose("'{}' is not a start symbol: name it in `start`", start));
}

Driver::Driver(ParseContext& context, const Program& program, TokenSource& source, Output& output)
    : Frame{.fast_path = {context.text().data()},
            .stride = static_cast<std::ptrdiff_t>(program.semantics.layout.stride),
            .reductions = program.reductions(),
            .converters = program.converters(),
            .given = &context.token_value(),
            .results = &output},
      context_(context),
      program_(program),
      source_(&source),
      checked_terminals_(program.checked_terminals(context.options().repair)),
      initial_state_(find_initial_state(context)),
      dedent_(context.lexicon().indent ? std::optional(context.lexicon().indent->dedent)
                                       : std::nullopt),
      slots_(program.semantics.layout, stack, first_slots_) {
    row = program.row_of(initial_state_);
    shifted_top = stack.top;
    bound_stack();
}

Stop Driver::advance() {
    const ParserTables& tables = program_.tables;
    // Generated code reduces before it knows that a token fits, which a repair could not undo.
    const bool uses_generated = program_.generated() != nullptr && !context_.options().repair;
    std::optional<Stop> stop;
    while (!stop) {
        const bool reads = tables.immediate(state()).kind() != Move::Kind::reduce;
        if (reads && !read_token()) return Stop::needs_token;
        if (reads && checked_terminals_ != nullptr && !std::exchange(is_lookahead_checked_, true)) {
            if (const std::optional<Stop> rejected = check_lookahead()) return *rejected;
        }
        // To stay fast, the loop knows nothing of traces, or of tokens that a repair has invented.
        const bool is_invented = (lookahead.outcome & TokenMatch::invented) != 0;
        if (!reads || is_invented || context_.options().trace) {
            stop = step();
        } else if (stop = run_fast(uses_generated); stop == Stop::needs_token && has_lookahead()) {
            is_lookahead_checked_ = false;
            stop.reset();
        } else if (stop == Stop::syntax_error && program_.grammar.heeds_line_breaks) {
            // The fast loop treats a move that depends on a line break as an error, so `step` must
            // make it.
            is_lookahead_checked_ = true;
            stop = step();
        }
    }
    rule_failed = false;
    const bool forks = stop == Stop::syntax_error && next_move().kind() == Move::Kind::fork;
    return forks ? Stop::fork : *stop;
}

Stop Driver::run_fast(bool uses_generated) {
    const Stop stop = run_loop(program_, *this, checked_terminals_, uses_generated);
    if (!has_lookahead()) {
        note_last_shift();
    } else if (has_after_) {
        source_->note_previous(terminal_of(lookahead));
    }
    return stop;
}

Move Driver::next_move() const {
    const bool has_break = context_.has_line_break(stack.top->end, lookahead.begin);
    return program_.tables.move(state(), {terminal_of(lookahead), has_break});
}

// Lookahead correction. A token that was scanned on the fast path is the winner among all token
// rules, so where it cannot come, `%contextual` gets to choose again. If the token still cannot
// come, a parse that repairs stops at once. Any other makes its default reductions first, as
// Bison's does.
std::optional<Stop> Driver::check_lookahead() {
    const auto fits = [&] {
        const TerminalId terminal = terminal_of(lookahead);
        return checked_terminals_[terminal.index] == 0 ||
               can_shift(lookahead_at(terminal, lookahead.begin));
    };
    if (fits()) return std::nullopt;
    if (source_->must_rescan(lookahead)) {
        note_last_shift();
        lookahead = {TokenMatch::undecided, lookahead.begin, lookahead.begin};
        if (!ask_source()) return Stop::needs_token;
        is_lookahead_checked_ = true;
        if (!context_.options().repair || fits()) return std::nullopt;
    }
    return context_.options().repair ? std::optional(Stop::syntax_error) : std::nullopt;
}

Simulator& Driver::simulator() {
    if (!simulator_) simulator_ = std::make_unique<Simulator>(*this);
    return *simulator_;
}

// This is the reference implementation. `run_loop` makes the same moves faster.
std::optional<Stop> Driver::step() {
    Move move = program_.tables.immediate(state());
    if (move.kind() != Move::Kind::reduce) move = next_move();
    if (move.kind() == Move::Kind::reduce) return reduce(move.rule());
    if (move.kind() != Move::Kind::shift) return Stop::syntax_error;
    if (program_.entering(move.state()) == code::accept) return Stop::accept;

    return shift_lookahead(move.state()) ? std::nullopt : std::optional(Stop::bad_value);
}

bool Driver::shift_lookahead(StateId to) {
    const TokenMatch token = lookahead;
    const TerminalId terminal = terminal_of(token);
    const StateId from = state();
    const bool has_value = converters[terminal.index] != nullptr;
    const bool is_invented = (token.outcome & TokenMatch::invented) != 0;
    LrEngine engine{*this};
    if (!engine.shift(terminal.index, has_value && !is_invented)) return false;
    if (has_value && is_invented) invent_value(*engine.top, terminal);
    engine.top->symbol = token.outcome;
    engine.row = program_.row_of(to);
    engine.store();
    trace(Step::Kind::shift, terminal, token.span(), from);
    return true;
}

bool Driver::shift(const TokenMatch& token, Box& value, StateId to) {
    const TokenMatch own_token = std::exchange(lookahead, token);
    Box* const own_value = std::exchange(value_, &value);
    given = value_;
    const bool is_made = shift_lookahead(to);
    given = value_ = own_value;
    lookahead = own_token;
    return is_made;
}

// The slot is not on the stack yet, in case this throws.
void Driver::invent_value(Slot& slot, TerminalId terminal) {
    const TokenSemantics& tokens = context_.vocabulary().tokens;
    const Action* const make = tokens.inventions[terminal].get();
    if (make == nullptr) return tokens.values[terminal].make_default(slot.storage());
    const Call call{.action = make->object, .symbol = terminal.index};
    make->invoke(call, &slot, fast_path.text, *this);
}

std::optional<Stop> Driver::reduce(RuleId rule) {
    const Reduction& reduction = reductions[rule.index];
    const NonterminalId lhs = program_.grammar.rules[rule].lhs;
    if (context_.options().trace) {
        const Span span =
            reduction.length == 0
                ? Span{stack.top->end, stack.top->end}
                : span_of_slots(stack.top->plus_bytes(reduction.to_first), stack.top, stride);
        trace(Step::Kind::reduce, lhs, span, state(), rule);
    }
    if (!reduce_without_goto(rule)) return Stop::failed_rule;
    row = program_.row_of(program_.tables.go_to(program_.state_of(stack.top->below), lhs));
    return std::nullopt;
}

bool Driver::reduce_without_goto(RuleId rule) {
    const Reduction& reduction = reductions[rule.index];
    assert(slots_.index_of(stack.top) >= reduction.length);
    LrEngine engine{*this};
    const bool succeeds = engine.reduce(reduction);
    engine.store();
    return succeeds;
}

TokenMatch Driver::token_as_read() const {
    const bool was_moved = terminal_of(lookahead) == dedent_ && lookahead.begin == lookahead.end;
    return was_moved ? TokenMatch{lookahead.outcome, dedent_read_at_, dedent_read_at_} : lookahead;
}

bool Driver::read_token() {
    if (has_lookahead()) return true;
    lookahead = {TokenMatch::undecided, lookahead.end, lookahead.end};
    return ask_source();
}

bool Driver::ask_source() {
    const std::size_t last_token_end = lookahead.begin;
    if (!source_->next(lookahead, fast_path)) {
        drop_token();
        return false;
    }
    // A callback may have made a stream bring more text.
    follow_text();
    ++tokens_read_;
    // The lexer makes a DEDENT at the next line's first token. Left there, it would stretch its
    // block over the blank lines and comments before that line.
    if (terminal_of(lookahead) == dedent_ && lookahead.begin == lookahead.end) {
        dedent_read_at_ = lookahead.begin;
        lookahead.begin = lookahead.end = std::min(lookahead.begin, last_token_end);
    }
    is_lookahead_checked_ = false;
    if (tokens_to_count_ > 0) count_tokens(tokens_to_count_ - 1);
    if (lookahead.outcome == end_terminal.index && ++ends_read_ > max_end_tokens) {
        throw_grammar_error(context_.vocabulary().place, "endless",
                            "the rules shift the end token without end");
    }
    return true;
}

StateId Driver::state_at(std::size_t depth) const {
    return program_.state_of(slots_.at(depth) == stack.top ? row : slots_.at(depth + 1)->below);
}

// The stack as the last shift left it is still in memory: a reduction does not change `below`, even
// in the slots that it pops. So only the slots that empty rules overwrite have to be saved.
const Slot& Driver::shifted_slot(std::size_t index) const {
    const std::size_t from_top = shifted_depth() - index;
    return from_top < last_shift.saved_slots ? saved_slots_[from_top] : *slots_.at(index);
}

StateId Driver::shifted_state(std::size_t depth) const {
    if (depth == 0) return initial_state_;
    if (slots_.at(depth) != shifted_top) return program_.state_of(shifted_slot(depth + 1).below);
    if (last_shift.terminal == no_terminal) return resumed_state_;
    const StateId before = program_.state_of(shifted_slot(depth).below);
    return program_.tables.shift_target(before, TerminalId(last_shift.terminal)).value();
}

Slot& Driver::push(const Slot& header) {
    if (stack.top == stack.limit) grow();
    return *(stack.top = ::new (stack.top->plus_bytes(stride)) Slot(header));
}

void Driver::pop() {
    row = stack.top->below;
    slots_.pop_from(stack.top);
}

void Driver::resume_after(TerminalId terminal, StateId state) {
    shifted_top = stack.top;
    last_shift = {terminal.index, 0};
    row = program_.row_of(state);
}

void Driver::forget_last_shift() {
    shifted_top = stack.top;
    last_shift = {no_terminal, 0};
    resumed_state_ = state();
}

void Driver::grow() {
    if (slots_.index_of(stack.top) >= context_.max_depth()) {
        context_.stop_at_max_depth({stack.top->begin, stack.top->end});
    }
    const std::size_t depth = shifted_depth();
    slots_.grow();
    shifted_top = slots_.at(depth);
    bound_stack();
}

// Ends the stack early at the greatest depth allowed, so that only `grow` has to check for that.
void Driver::bound_stack() {
    if (slots_.index_of(stack.limit) > context_.max_depth())
        stack.limit = slots_.at(context_.max_depth());
}

void Driver::trace(Step::Kind kind, SymbolId symbol, Span span, StateId state, RuleId rule) const {
    if (const auto& callback = context_.options().trace) {
        callback({kind, program_.grammar.name(symbol), span, state.index, rule.index});
    }
}

bool ask_for_token(Frame& frame) {
    Driver& driver = Driver::of(frame);
    driver.note_last_shift();
    return driver.ask_source() && (frame.lookahead.outcome & TokenMatch::invented) == 0;
}

void grow_stack(Frame& frame) {
    Driver::of(frame).grow();
}

bool make_value(Frame& frame, Slot* slot) {
    Driver& driver = Driver::of(frame);
    ParseContext& context = driver.context();
    if (Box& given = driver.token_value(); given.type() != nullptr) {
        given.take(slot->storage());
        return true;
    }
    const TerminalId terminal(slot->symbol);
    const Conversion& conversion = context.vocabulary().tokens.values[terminal];
    if (conversion.from_text == nullptr) {
        // No callback has seen a line break that `%indent` adds, as at the end of the input.
        const auto& indent = context.lexicon().indent;
        if (indent && terminal == indent->newline &&
            context.vocabulary().tokens.can_invent(terminal)) {
            driver.invent_value(*slot, terminal);
            return true;
        }
        context.check_token_value(terminal, context.vocabulary().place);
    }
    const Span span{slot->begin, slot->end};
    const std::errc failure = conversion.from_text(frame.fast_path.text, span, slot->storage());
    if (failure == std::errc()) return true;
    context.report(span, "number",
                   conversion_failure(failure, context.text(span), *conversion.type));
    if (context.options().repair) driver.invent_value(*slot, terminal);
    return context.options().repair;
}

void make_room_for_empty(Frame& frame) {
    Driver& driver = Driver::of(frame);
    if (frame.stack.top == frame.stack.limit) driver.grow();
    std::vector<Slot>& saved = driver.saved_slots_;
    saved.resize(frame.last_shift.saved_slots);
    for (Slot* slot = frame.shifted_top->plus_bytes(-std::ssize(saved) * frame.stride);
         slot > frame.stack.top; slot = slot->plus_bytes(-frame.stride)) {
        saved.push_back(*slot);
    }
    frame.last_shift.saved_slots = static_cast<std::uint32_t>(saved.size());
}

// An empty symbol is placed at the end of the symbol before it. At the start of a rule, that would
// be outside the rule's span, so this moves it to the rule's first token.
void move_empty_slots_on(Frame& frame, Slot* first) {
    const std::size_t offset = span_of_slots(first, frame.stack.top, frame.stride).begin;
    for (; first != frame.stack.top && first->begin == first->end;
         first = first->plus_bytes(frame.stride)) {
        first->begin = first->end = offset;
    }
}

}  // namespace plyx::detail
