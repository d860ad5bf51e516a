#include "runtime/repair/trial.hpp"

#include <algorithm>

#include "support/text/cancel.hpp"

namespace plyx::detail {
namespace {

// Lexing this many bytes counts as one step, so that long tokens cannot make a search slow.
constexpr std::size_t bytes_per_step = 64;

}  // namespace

Trials::Trials(ParseContext& context, TokenCursor& cursor, Simulator& simulator,
               std::size_t shifted_until)
    : context_(context), cursor_(cursor), simulator_(simulator) {
    context_.is_speculating = true;
    current_place(false);
    PlaceData& first = places_.front();
    first.follows_line_break = context_.has_line_break(shifted_until, first.position.lexer.offset);
}

Trials::~Trials() {
    cursor_.go_to(places_.front().position);
    context_.is_speculating = false;
}

bool Trials::has_line_break(Trial::Place from, std::size_t offset) const {
    const PlaceData& place = places_[from.index];
    return place.follows_line_break || context_.has_line_break(place.position.lexer.offset, offset);
}

Trial::Place Trials::current_place(bool has_break) {
    peeked_for_.reset();
    cursor_.save(scratch_);
    // Closing many pushed states makes as many places at one offset, so the states are in the key.
    const std::uint64_t key = scratch_.lexer.offset + scratch_.lexer.states.hash;
    const auto [first, last] = places_by_key_.equal_range(key);
    for (auto known = first; known != last; ++known, ++steps_) {
        const PlaceData& place = places_[known->second.index];
        if (place.position == scratch_ && place.follows_line_break == has_break)
            return known->second;
    }
    const Trial::Place added(places_.size());
    places_.push_back({scratch_, has_break});
    places_by_key_.emplace(key, added);
    return added;
}

bool Trials::can_take(TerminalId terminal, std::size_t offset) {
    ++steps_;
    const Lookahead next(terminal, has_line_break(reading_place_, offset));
    return answers_.emplace_back(next, simulator_.can_shift(reading_stack_, next)).second;
}

void Trials::peek(Trial at) {
    if (peeked_for_ == at.key()) return;
    stop_if_cancelled(context_.options().cancel);
    reading_stack_ = at.stack;
    reading_place_ = at.place;
    answers_.clear();
    cursor_.go_to(places_[at.place.index].position);
    if (!cursor_.peek()) throw NeedsMoreTokens();
    steps_ += 1 + (std::max(cursor_.peeked().end, offset(at)) - offset(at)) / bytes_per_step;
    peeked_for_ = at.key();
}

Trials::Next& Trials::find_next(Trial at) {
    const auto agrees = [&](const std::pair<Lookahead, bool>& answer) {
        return simulator_.can_shift(at.stack, answer.first) == answer.second;
    };
    for (const std::size_t known : places_[at.place.index].readings) {
        if (std::ranges::all_of(readings_[known].answers_, agrees)) return readings_[known];
    }
    peek(at);
    places_[at.place.index].readings.push_back(readings_.size());
    Next& next = readings_.emplace_back();
    next.token = cursor_.peeked();
    next.state = cursor_.states_for_insertion().current;
    next.can_read = cursor_.can_read();
    next.can_remove = cursor_.can_remove();
    next.table = &cursor_.insertions(next.state);
    next.insertions = next.table->all();
    next.insertion_offset_ = cursor_.position().lexer.offset;
    next.answers_ = answers_;
    return next;
}

std::optional<Trial> Trials::read(Trial at) {
    ++steps_;
    Next& next = find_next(at);
    if (!next.can_read || next.is_end()) return std::nullopt;
    const auto stack = simulator_.shift(
        at.stack, {terminal_of(next.token), has_line_break(at.place, next.token.begin)});
    if (!stack) return std::nullopt;
    if (!next.after_read_) {
        peek(at);
        cursor_.read();
        next.after_read_ = current_place(false);
    }
    return Trial{*stack, *next.after_read_};
}

std::optional<Trial> Trials::remove(Trial at) {
    return find_next(at).can_remove ? std::optional(force_remove(at)) : std::nullopt;
}

Trial Trials::force_remove(Trial at) {
    ++steps_;
    Next& next = find_next(at);
    if (!next.after_remove_) {
        peek(at);
        cursor_.remove();
        next.after_remove_ = current_place(has_line_break(at.place, next.token.begin));
    }
    return {at.stack, *next.after_remove_};
}

std::optional<Simulator::Stack> Trials::shift_inserted(Trial at, TerminalId terminal) {
    const bool has_break = context_.grammar().heeds_line_breaks &&
                           has_line_break(at.place, find_next(at).insertion_offset_);
    return simulator_.shift(at.stack, {terminal, has_break});
}

std::optional<Trial> Trials::insert(Trial at, const Insertion& insertion) {
    ++steps_;
    const auto stack = insertion.terminal ? shift_inserted(at, *insertion.terminal) : at.stack;
    if (!stack) return std::nullopt;
    const auto [after, is_new] = find_next(at).after_insert_.try_emplace(&insertion);
    if (is_new) {
        peek(at);
        if (cursor_.can_insert(insertion)) {
            const std::size_t inserted_at = cursor_.insert(insertion);
            after->second =
                current_place(!insertion.terminal && has_line_break(at.place, inserted_at));
        }
    }
    return after->second ? std::optional(Trial{*stack, *after->second}) : std::nullopt;
}

bool Trials::accepts(Trial at) {
    const Next& next = find_next(at);
    if (!next.is_end() || !next.can_read) return false;
    return cursor_.extent() == Extent::prefix || simulator_.accepts(at.stack);
}

}  // namespace plyx::detail
