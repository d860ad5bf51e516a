#include "repair/mended_tokens.hpp"

#include <algorithm>
#include <utility>

namespace plyx::detail {
namespace {

// Between two checkpoints of the scout. It must be more than a repair looks back.
constexpr std::size_t tokens_in_stretch = 192;

// For a generated driver, which does not look at a lease's ready tokens by itself.
Found scan_ready(const Lease& lease, std::size_t at) {
    if (lease.ready == lease.ready_end) return Found::undecided(at);
    const Hit& token = *const_cast<Lease&>(lease).ready++;
    return Found::between(token.outcome, token.begin, token.end);
}

}  // namespace

MendedTokens::MendedTokens(Run& run, const Matcher& matcher, const Program& program,
                           const ScoutTable& table, TokenSource& source, SyntaxErrors& errors,
                           Extent extent)
    : run_(run),
      matcher_(matcher),
      table_(table),
      source_(source),
      errors_(errors),
      extent_(extent),
      is_steered_(tokens_looked_back(run) == 0),
      upcoming_(run, matcher, source, program.makers()),
      scout_(table, find_initial_state(run)) {}

bool MendedTokens::next(Hit& token, Lease& lease) {
    value_.clear();
    if (token.outcome == Hit::undecided) {
        if (lease.ready != nullptr)
            given_ = static_cast<std::size_t>(lease.ready - checked_.released().data());
        lease.drop_lanes();
        try {
            while (given_ == checked_.released().size() && phase_ < Phase::ended) {
                checked_.drop_released();
                given_ = 0;
                check_more();
            }
        } catch (const Starved&) {
            return false;
        }
        const std::span<const Hit> released = checked_.released();
        if (given_ == released.size() && has_given_up()) return false;
        // The end comes as often as it is asked for.
        token = given_ < released.size() ? released[given_++] : released.back();
        // An action that steers the lexer may fail, and `restart` must know what has been read.
        if (!is_steered_) {
            lease.scanner.scan = scan_ready;
            lease.ready = released.data() + given_;
            lease.ready_end = released.data() + released.size();
        }
    }
    if ((token.outcome & Hit::has_held_value) != 0) {
        token.outcome &= ~Hit::has_held_value;
        upcoming_.values.give(token, value_);
    }
    return true;
}

void MendedTokens::check_more() {
    if (follows_failure_ && !pass_failure()) {
        phase_ = Phase::gave_up;
        return;
    }
    if (phase_ == Phase::mending) {
        const Mender::State state = mender_->step();
        if (state == Mender::State::working) return;
        has_mender_ended_ = state != Mender::State::scout_goes_on;
        phase_ = state == Mender::State::gave_up ? Phase::gave_up
                 : has_mender_ended_             ? Phase::ended
                                                 : Phase::scouting;
        return settle();
    }
    const std::size_t wanted = before_checkpoint_ + (is_steered_ ? 1 : tokens_in_stretch);
    while (checked_.held().size() < wanted) {
        if (!(upcoming_.empty() ? scout_token() : scout_upcoming())) return call_mender();
        if (phase_ == Phase::ended) return checked_.release_all();
    }
    if (is_steered_) return settle();
    scout_.checkpoint();
    checked_.release(before_checkpoint_);
    before_checkpoint_ = checked_.held().size();
}

// Nothing that has been checked can change any more.
void MendedTokens::settle() {
    scout_.checkpoint();
    scout_.checkpoint();
    checked_.release_all();
    before_checkpoint_ = 0;
}

// These two are false if the scout has stopped at a token, which is then the first upcoming one.

bool MendedTokens::scout_token() {
    Hit token{Hit::undecided, upcoming_.offset, upcoming_.offset};
    if (!is_steered_ && upcoming_.lease.limit != 0) {
        const std::size_t count = before_checkpoint_ + tokens_in_stretch - checked_.held().size();
        Hit* const first = checked_.room_for(count);
        const Hit* const end = scout_.take_leased(upcoming_.lease, matcher_.scans_table(),
                                                  upcoming_.offset, first, first + count, token);
        checked_.add(static_cast<std::size_t>(end - first));
        if (end != first) upcoming_.offset = end[-1].end;
        if (token.outcome == Hit::none) return true;
    }
    const std::size_t previous_end = upcoming_.offset;
    if (matcher_.outcomes.is_terminal(token.outcome)) {
        if (!upcoming_.must_rescan(token, *this)) {
            upcoming_.offset = token.end;
            return take_fetched(token, previous_end);
        }
        token = {Hit::undecided, token.begin, token.begin};
    }
    upcoming_.fetch(token, *this);
    return take_fetched(token, previous_end);
}

bool MendedTokens::take_fetched(const Hit& token, std::size_t previous_end) {
    const bool is_end = token.outcome == end_terminal.index;
    if (!is_end && !is_missing_closer(token) && scout_.take(terminal_of(token))) {
        checked_.push(token);
        return true;
    }
    upcoming_.push_front(upcoming_.describe(token, previous_end));
    return is_end;
}

bool MendedTokens::scout_upcoming() {
    const UpcomingToken& first = upcoming_[upcoming_.first()];
    if (is_missing_closer(first.hit)) return false;
    Hit token = first.hit;
    token.outcome = first.reading([&](TerminalId terminal) { return can_take(terminal); });
    if (token.outcome == end_terminal.index) {
        const bool ends =
            extent_ == Extent::prefix || (scout_.take(end_terminal) && scout_.has_accepted());
        if (!ends) return false;
        phase_ = Phase::ended;
    } else if (token.outcome != Hit::dropped && !scout_.take(terminal_of(token))) {
        return false;
    }
    if (token.outcome != Hit::dropped) checked_.push(token);
    upcoming_.pop_front();
    return true;
}

// The mender starts as far before the scout's stop as a repair looks back.
void MendedTokens::call_mender() {
    const std::span<const Hit> held = checked_.held();
    const std::size_t sure = held.size() - std::min(held.size(), tokens_looked_back(run_));
    scout_.go_back();
    for (const Hit& token : held.first(sure)) scout_.take(terminal_of(token));
    for (std::size_t i = held.size(); i > sure; --i) upcoming_.push_front({held[i - 1]});
    checked_.release(sure);
    checked_.drop_held();
    settle();
    mender().start();
    phase_ = Phase::mending;
}

Mender& MendedTokens::mender() {
    if (!mender_) {
        mender_.emplace(run_, matcher_, table_, scout_, upcoming_, checked_, errors_, extent_);
    }
    return *mender_;
}

bool MendedTokens::can_take(TerminalId terminal) {
    if (phase_ == Phase::mending || has_mender_ended_) {
        return !mender_->is_waiting() && mender_->can_take(terminal);
    }
    const Scout::Answer answer = scout_.ask(terminal);
    if (answer != Scout::Answer::forks) return answer == Scout::Answer::takes;
    mender().start();
    return mender_->can_take(terminal);
}

std::vector<StateId> MendedTokens::states() const {
    if (has_mender_ended_) return mender_->states();
    std::vector<StateId> stack;
    for (std::size_t depth = 0; depth <= scout_.depth(); ++depth) {
        stack.push_back(scout_.state_at(depth));
    }
    return stack;
}

void MendedTokens::change_state(StateChange change, Span place, Lease& /*lease*/) {
    source_.change_state(change, place, upcoming_.lease);
}

void MendedTokens::restart(Driver& driver) {
    const std::span<const Hit> released = checked_.released();
    const std::size_t taken = given_ - (driver.has_lookahead() ? 1 : 0);
    if (value_.type() != nullptr) upcoming_.values.hold_first(released[taken], value_);
    for (std::size_t i = released.size(); i > taken; --i) {
        // What was invented for the old stack is of no use.
        if ((released[i - 1].outcome & Hit::invented) == 0) upcoming_.push_front({released[i - 1]});
    }
    given_ = released.size();
    move_scout_to(driver);
    phase_ = Phase::scouting;
    has_mender_ended_ = false;
    follows_failure_ = true;
}

// Only what has changed since the last time is copied, or failures deep in a nesting would take
// quadratic time. Each reduction since then has made a symbol that ends no earlier than the top
// did.
void MendedTokens::move_scout_to(Driver& driver) {
    SlotStack& slots = driver.slots();
    const std::size_t depth = slots.index_of(slots.top());
    std::size_t kept = std::min(depth, scout_.unchanged_depth());
    while (kept > 0 && slots.at(kept)->end >= restarted_after_) --kept;
    std::vector<StateId> states;
    for (std::size_t i = kept + 1; i <= depth; ++i) states.push_back(driver.state_at(i));
    scout_.replace_above(kept, states);
    settle();
    scout_.forget_changes();
    restarted_after_ = slots.top()->end;
}

// An action can fail for ever on invented tokens, so a second failure costs a real one. False if
// none is left.
bool MendedTokens::pass_failure() {
    if (upcoming_.empty()) upcoming_.pull(*this);
    if (const Hit token = upcoming_[upcoming_.first()].hit; failed_at_ == token.begin) {
        if (token.outcome == end_terminal.index) return false;
        failed_at_.reset();
        run_.note_lost_token(token);
        upcoming_.pop_front();
        if (upcoming_.empty()) upcoming_.pull(*this);
    }
    UpcomingToken& next_token = upcoming_[upcoming_.first()];
    next_token.is_excused = true;
    failed_at_ = next_token.hit.begin;
    follows_failure_ = false;
    return true;
}

bool MendedTokens::skip_to_end() {
    for (; phase_ < Phase::ended; checked_.drop_released()) check_more();
    return !has_given_up();
}

}  // namespace plyx::detail
