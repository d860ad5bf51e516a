#include "parse/driver.hpp"

#include <cassert>
#include <utility>

#include "parse/driver_loop.hpp"
#include "text/compose.hpp"
#include "types/numbers.hpp"

namespace plyx::detail {
namespace {

// From `first` to `top`, without the empty symbols at its start.
Span span_of_slots(Slot* first, const Slot* top, std::ptrdiff_t stride) {
    while (first != top && first->begin == first->end) first = first->plus_bytes(stride);
    return {first->begin, top->end};
}

}  // namespace

StateId find_initial_state(const Run& run) {
    const std::string_view only = run.vocabulary().only_start;
    const std::string_view start = run.options().start.empty() ? only : run.options().start;
    if (start.empty()) return StateId(0);
    if (!only.empty() && start != only) {
        throw_grammar_error(
            run.vocabulary().place, "start",
            compose("this parser was built for '{}' alone, not for '{}'", only, start));
    }
    if (const auto index = run.grammar().find_start(start)) return StateId(*index);
    throw_grammar_error(run.vocabulary().place, "start",
                        compose("'{}' is not a start symbol: name it in `start`", start));
}

Driver::Driver(Run& run, const Program& program, TokenSource& source, bool scans_table,
               Output& output)
    : Frame{.lease = {run.text().data()},
            .stride = static_cast<std::ptrdiff_t>(program.semantics.layout.stride),
            .reductions = program.reductions(),
            .makers = program.makers(),
            .given = &run.token_value()},
      run_(run),
      program_(program),
      source_(&source),
      output_(output),
      scans_table_(scans_table),
      initial_state_(find_initial_state(run)),
      slots_(program.semantics.layout, stack, first_slots_) {
    mark = program.mark_of(initial_state_);
    shifted_top = stack.top;
    bound_stack();
}

Stop Driver::advance() {
    const ParserTables& tables = program_.tables;
    std::optional<Stop> stop;
    while (!stop) {
        const bool reads = tables.immediate(state()).kind() != Move::Kind::reduce;
        if (reads && !read_token()) return Stop::needs_token;
        // The loops have no time for a trace, or for the mark of an invented token.
        const bool is_invented = (lookahead.outcome & Hit::invented) != 0;
        if (!reads || is_invented || run_.options().trace) {
            stop = step();
        } else if (stop = run_loop(program_, *this, scans_table_);
                   stop == Stop::needs_token && has_lookahead()) {
            stop.reset();
        } else if (stop == Stop::syntax_error && &program_.sure_tables != &tables) {
            stop = check_guess();
        }
    }
    rule_failed = false;
    const bool forks = stop == Stop::syntax_error &&
                       tables.action(state(), terminal_of(lookahead)).kind() == Move::Kind::fork;
    return forks ? Stop::fork : *stop;
}

// The loops have no sure move for the lookahead, which a rival may have to replace.
std::optional<Stop> Driver::check_guess() {
    if (const auto rule = reduction_before_near_shift()) return reduce(*rule);
    if (!source_->must_rescan(lookahead)) return step();
    lookahead = {Hit::undecided, lookahead.begin, lookahead.begin};
    return ask_source() ? std::nullopt : std::optional(Stop::needs_token);
}

// Most guesses are right, and are shifted after a few reductions. Seeing that here, by the states
// alone, costs far less than asking the source. None if it is not seen.
std::optional<RuleId> Driver::reduction_before_near_shift() const {
    constexpr std::size_t max_reductions = 8;
    const ParserTables& tables = program_.tables;
    const TerminalId terminal = terminal_of(lookahead);
    std::array<StateId, max_reductions> below_empty;  // for each empty symbol that would be pushed
    std::size_t empty_count = 0;
    Slot* top = stack.top;
    StateId current = state();
    std::optional<RuleId> first;
    for (std::size_t count = 0; count < max_reductions; ++count) {
        const Move move = tables.action(current, terminal);
        if (move.kind() == Move::Kind::shift) return first;
        if (move.kind() != Move::Kind::reduce) break;
        if (!first) first = move.rule();
        const Rule& rule = program_.grammar.rules[move.rule()];
        const std::size_t length = rule.rhs.size();
        if (length == 0) {
            below_empty[empty_count++] = current;
        } else if (length <= empty_count) {
            empty_count -= length - 1;
        } else {
            const std::size_t popped = length - std::exchange(empty_count, 0) - 1;
            top = top->plus_bytes(-static_cast<std::ptrdiff_t>(popped) * stride);
        }
        current = tables.go_to(
            empty_count > 0 ? below_empty[empty_count - 1] : program_.state_of(top->below),
            rule.lhs);
    }
    return std::nullopt;
}

// One move, straight from the tables: the slow twin of the loops.
std::optional<Stop> Driver::step() {
    const StateId from = state();
    Move move = program_.tables.immediate(from);
    const TerminalId terminal = terminal_of(lookahead);
    if (move.kind() != Move::Kind::reduce) move = program_.tables.action(from, terminal);
    if (move.kind() == Move::Kind::reduce) return reduce(move.rule());
    if (move.kind() != Move::Kind::shift) return Stop::syntax_error;
    if (program_.entering(move.state()) == code::accept) return Stop::accept;

    return shift_lookahead(move.state()) ? std::nullopt : std::optional(Stop::bad_value);
}

bool Driver::shift_lookahead(StateId to) {
    const Hit token = lookahead;
    const TerminalId terminal = terminal_of(token);
    const StateId from = state();
    const bool has_value = makers[terminal.index] != nullptr;
    const bool is_invented = (token.outcome & Hit::invented) != 0;
    Mover mover{*this};
    if (!mover.shift(terminal.index, has_value && !is_invented)) return false;
    if (has_value && is_invented) invent_value(*mover.top, terminal);
    mover.top->symbol = token.outcome;
    mover.mark = program_.mark_of(to);
    mover.store();
    trace(Step::Kind::shift, terminal, token.span(), from);
    return true;
}

bool Driver::shift(const Hit& token, Box& value, StateId to) {
    const Hit own_token = std::exchange(lookahead, token);
    Box* const own_value = std::exchange(value_, &value);
    given = value_;
    const bool is_made = shift_lookahead(to);
    given = value_ = own_value;
    lookahead = own_token;
    return is_made;
}

// The slot is not on the stack yet, in case this throws.
void Driver::invent_value(Slot& slot, TerminalId terminal) {
    const TokenSemantics& tokens = run_.vocabulary().tokens;
    const Action* const make = tokens.inventions[terminal].get();
    if (make == nullptr) return tokens.values[terminal].make_default(slot.storage());
    const Call call{.action = make->object, .symbol = terminal.index};
    make->invoke(call, &slot, lease.text, *this);
}

std::optional<Stop> Driver::reduce(RuleId rule) {
    const Reduction& reduction = reductions[rule.index];
    const NonterminalId lhs = program_.grammar.rules[rule].lhs;
    if (run_.options().trace) {
        const Span span =
            reduction.length == 0
                ? Span{stack.top->end, stack.top->end}
                : span_of_slots(stack.top->plus_bytes(reduction.to_first), stack.top, stride);
        trace(Step::Kind::reduce, lhs, span, state(), rule);
    }
    if (!fold(rule)) return Stop::failed_rule;
    mark = program_.mark_of(program_.tables.go_to(program_.state_of(stack.top->below), lhs));
    return std::nullopt;
}

bool Driver::fold(RuleId rule) {
    const Reduction& reduction = reductions[rule.index];
    assert(slots_.index_of(stack.top) >= reduction.length);
    Mover mover{*this};
    const bool succeeds = mover.reduce(reduction, reduction.length);
    mover.store();
    return succeeds;
}

bool Driver::read_token() {
    if (has_lookahead()) return true;
    lookahead = {Hit::undecided, lookahead.end, lookahead.end};
    return ask_source();
}

bool Driver::ask_source() {
    if (!source_->next(lookahead, lease)) {
        drop_token();
        return false;
    }
    // A callback may have made a stream bring more text.
    follow_text();
    ++tokens_read_;
    if (tokens_to_count_ > 0) count_tokens(tokens_to_count_ - 1);
    if (lookahead.outcome == end_terminal.index && ++ends_read_ > max_end_tokens) {
        throw_grammar_error(run_.vocabulary().place, "endless",
                            "the rules shift the end token without end");
    }
    return true;
}

StateId Driver::state_at(std::size_t depth) const {
    return program_.state_of(slots_.at(depth) == stack.top ? mark : slots_.at(depth + 1)->below);
}

// A reduction leaves `below` as it is, in the slots that it pops too. So only what empty rules
// write over has to be saved.
const Slot& Driver::shifted_slot(std::size_t index) const {
    const std::size_t from_top = shifted_depth() - index;
    return from_top < last_shift.saved_slots ? saved_slots_[from_top] : *slots_.at(index);
}

StateId Driver::shifted_state(std::size_t depth) const {
    if (depth == 0) return initial_state_;
    if (slots_.at(depth) != shifted_top) return program_.state_of(shifted_slot(depth + 1).below);
    const StateId before = program_.state_of(shifted_slot(depth).below);
    return program_.tables.shift_target(before, TerminalId(last_shift.terminal)).value();
}

Slot& Driver::push(const Slot& header) {
    if (stack.top == stack.limit) grow();
    return *(stack.top = ::new (stack.top->plus_bytes(stride)) Slot(header));
}

void Driver::pop() {
    mark = stack.top->below;
    slots_.pop_from(stack.top);
}

void Driver::resume_after(TerminalId terminal, StateId state) {
    shifted_top = stack.top;
    last_shift = {terminal.index, 0};
    mark = program_.mark_of(state);
}

void Driver::grow() {
    if (slots_.index_of(stack.top) >= run_.max_depth()) {
        run_.stop_at_max_depth({stack.top->begin, stack.top->end});
    }
    const std::size_t depth = shifted_depth();
    slots_.grow();
    shifted_top = slots_.at(depth);
    bound_stack();
}

// So only `grow` has to check the depth.
void Driver::bound_stack() {
    if (slots_.index_of(stack.limit) > run_.max_depth()) stack.limit = slots_.at(run_.max_depth());
}

void Driver::trace(Step::Kind kind, SymbolId symbol, Span span, StateId state, RuleId rule) const {
    if (const auto& callback = run_.options().trace) {
        callback({kind, program_.grammar.name(symbol), span, state.index, rule.index});
    }
}

bool ask_for_token(Frame& frame) {
    return Driver::of(frame).ask_source() && (frame.lookahead.outcome & Hit::invented) == 0;
}

void grow_stack(Frame& frame) {
    Driver::of(frame).grow();
}

bool make_value(Frame& frame, Slot* slot) {
    Driver& driver = Driver::of(frame);
    Run& run = driver.run();
    if (Box& given = driver.token_value(); given.type() != nullptr) {
        given.take(slot->storage());
        return true;
    }
    const TerminalId terminal(slot->symbol);
    const Conversion& conversion = run.vocabulary().tokens.values[terminal];
    if (conversion.from_text == nullptr) {
        // No callback has seen a line break that `%indent` adds, as at the end of the input.
        const auto& indent = run.lexicon().indent;
        if (indent && terminal == indent->newline && run.vocabulary().tokens.can_invent(terminal)) {
            driver.invent_value(*slot, terminal);
            return true;
        }
        run.check_token_value(terminal, run.vocabulary().place);
    }
    const Span span{slot->begin, slot->end};
    const std::errc failure = conversion.from_text(frame.lease.text, span, slot->storage());
    if (failure == std::errc()) return true;
    run.report(span, "number", conversion_failure(failure, run.text(span), *conversion.type));
    if (run.options().repair) driver.invent_value(*slot, terminal);
    return run.options().repair;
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

// An empty symbol stands at the end of the one before it. At the start of a rule, that would be
// outside the rule's own span.
void move_empty_slots_on(Frame& frame, Slot* first) {
    const std::size_t offset = span_of_slots(first, frame.stack.top, frame.stride).begin;
    for (; first != frame.stack.top && first->begin == first->end;
         first = first->plus_bytes(frame.stride)) {
        first->begin = first->end = offset;
    }
}

}  // namespace plyx::detail
