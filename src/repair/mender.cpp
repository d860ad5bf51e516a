#include "repair/mender.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "foresight/foresight.hpp"
#include "text/cancel.hpp"

namespace plyx::detail {
namespace {

// For an error past `max_errors`. Text that is all errors would else take minutes.
constexpr std::size_t steps_for_unreported_error = 2'000;

// The error that explains a syntax error at `token`.
Diagnostic* cause_of(Run& run, const Hit& token) {
    const auto cause =
        std::find_if(run.diagnostics().rbegin(), run.diagnostics().rend(),
                     [&](const Diagnostic& error) { return error.span.begin <= token.begin; });
    return cause == run.diagnostics().rend() || run.has_too_many_errors() ? nullptr : &*cause;
}

}  // namespace

Mender::Mender(Run& run, const Matcher& matcher, const ScoutTable& table, Scout& scout,
               Upcoming& upcoming, CheckedTokens& checked, SyntaxErrors& errors, Extent extent)
    : run_(run),
      tables_(table.tables),
      upcoming_(upcoming),
      checked_(checked),
      errors_(errors),
      recognizer_(table, scout, upcoming, extent,
                  run.grammar().algorithm == Algorithm::glr
                      ? StepBudget(run.options().max_glr_steps)
                      : StepBudget()),
      report_(run, matcher, errors, upcoming) {}

void Mender::start() {
    recent_.assign(1, recognizer_.start());
    // Taking over from the scout reads the recent tokens again, so it stays for a while: else a
    // grammar with many forks would pay that at each.
    stays_until_ = upcoming_.first() + 4 * tokens_looked_back(run_) + 1;
}

Mender::State Mender::step() {
    try {
        const State state = read_token();
        const bool leaves = state == State::working && recent_.front().next >= stays_until_ &&
                            recognizer_.move_scout_to(recent_.front());
        return leaves ? State::scout_goes_on : state;
    } catch (const OutOfSteps&) {
        report_too_ambiguous(run_, upcoming_[upcoming_.end() - 1].hit.span());
        return State::gave_up;
    }
}

Mender::State Mender::read_token() {
    Progress at = recent_.back();
    if (!recognizer_.read(at)) return mend() ? State::working : State::gave_up;
    recognizer_.budget().earn_for_token();
    const bool has_accepted = recognizer_.has_accepted(at);
    recent_.push_back(std::move(at));
    while (recent_.size() > (has_accepted ? 0 : tokens_looked_back(run_)) + 1) {
        pass_on(recent_.front());
        recent_.erase(recent_.begin());
    }
    return has_accepted ? State::accepted : State::working;
}

void Mender::pass_on(const Progress& at) {
    Hit token = recognizer_.token(at).hit;
    token.outcome = recognizer_.reading(at);
    if (token.outcome != Hit::dropped) checked_.push(token);
    checked_.release_all();
    upcoming_.pop_front();
}

bool Mender::mend() {
    stop_if_cancelled(run_.options().cancel);
    if (mend_by_splice()) return true;
    bool skips = false;
    const std::optional<Edits> repair = find_repair(skips);
    // The tokens up to here stay as they are, so the next error lies further on.
    std::size_t until = recent_.back().next + 1;
    if (repair) until = std::max(until, repair->back().index + (repair->back().inserted ? 0 : 1));
    upcoming_.stop_guessing(until);
    report(repair, skips);
    if (!repair) return false;

    std::vector<Amendment> amended = apply(*repair);
    for (std::size_t next = upcoming_.first(); next < until; ++next) {
        amended.push_back({upcoming_[next].hit});
    }
    upcoming_.amend(amended, until);
    return true;
}

bool Mender::mend_by_splice() {
    const std::size_t offset = upcoming_[recent_.back().next].hit.begin;
    if (offset <= spliced_for_ || !upcoming_.source().can_splice()) return false;
    const auto repair = search_splice(run_.vocabulary().language, recognizer_, recent_,
                                      checked_.last(), steps_for_error());
    if (!repair) return false;
    spliced_for_ = offset;
    report_.drop_edits_within({repair->splice.replaced.end, run_.text().size()});
    report(repair->edits, /*skips=*/false);
    apply(repair->edits);
    upcoming_.splice(repair->splice);
    return true;
}

std::size_t Mender::steps_for_error() const {
    return std::min(run_.options().max_repair_steps,
                    is_hasty() ? steps_for_unreported_error : SIZE_MAX);
}

void Mender::report(const std::optional<Edits>& repair, bool skips) {
    ++errors_mended_;
    const Progress& stuck = recent_.back();
    const UpcomingToken& found = upcoming_[stuck.next];
    Diagnostic* const error = found.is_excused ? cause_of(run_, found.hit) : report_error(stuck);
    if (!repair || error == nullptr) return;
    const std::string assumed = report_.describe(*repair, stuck.next, skips);
    if (assumed.empty()) return;
    if (found.is_excused) {
        note_repair(*error, assumed);
    } else {
        error->message += "; " + assumed;
    }
    report_.add_text_edits(*repair, checked_.last(), error->edits);
}

std::optional<Edits> Mender::find_repair(bool& skips) {
    const Progress& stuck = recent_.back();
    // A search that lacks a token starts again, but only once.
    while (is_waiting_ && !upcoming_.is_whole()) recognizer_.token({stuck.heads, upcoming_.end()});
    is_waiting_ = true;
    upcoming_.start_guessing();
    if (const auto& indent = run_.lexicon().indent) look_for_line_end(indent->newline, stuck);

    std::optional<Edits> repair = insert_closer(stuck);
    if (!repair) repair = search_repair(run_.vocabulary(), recognizer_, recent_, steps_for_error());
    skips = !repair;
    if (skips && is_hasty() && !recognizer_.is_at_end(stuck)) repair = Edits{TokenEdit{stuck.next}};
    if (!repair) repair = skip_ahead(run_, tables_, recognizer_, stuck);
    is_waiting_ = false;
    return repair;
}

// A line break in brackets is a token only if the parser that asks for it wants one. So where an
// inserted token, such as a closing bracket, lets the line end after the error, that parser asks.
void Mender::look_for_line_end(TerminalId newline, const Progress& stuck) {
    for (const TerminalId terminal : run_.grammar().terminals.ids()) {
        Progress at = stuck;
        if (terminal > error_terminal && recognizer_.insert(at, terminal) && recognizer_.read(at) &&
            !recognizer_.has_accepted(at) && recognizer_.can_take(at, newline)) {
            recognizer_.token(at);
            return;
        }
    }
}

// The lexer has gone on outside the string, so no repair that leaves it open would fit the text.
std::optional<Edits> Mender::insert_closer(const Progress& stuck) {
    const Hit& token = upcoming_[stuck.next].hit;
    if (!is_missing_closer(token)) return std::nullopt;
    const TerminalId closer = terminal_of(token);
    std::optional<Edits> repair = Edits();
    if (!recognizer_.can_take(stuck, closer)) {
        repair = is_hasty() ? std::nullopt : close_until(closer, run_, tables_, recognizer_, stuck);
    }
    if (repair) repair->insert(repair->end(), {{stuck.next, closer}, {stuck.next}});
    return repair;
}

Diagnostic* Mender::report_error(const Progress& stuck) {
    if (run_.has_too_many_errors()) return nullptr;
    const std::vector<StateId> states = recognizer_.states(stuck);
    const auto can_come = [&](TerminalId id) { return recognizer_.can_take(stuck, id); };
    const Span previous =
        stuck.next == upcoming_.first() ? checked_.last() : upcoming_[stuck.next - 1].hit.span();
    return errors_.report(
        upcoming_[stuck.next].hit, expected_terminals(run_.grammar(), can_come),
        {previous, states.size() - 1, [&](std::size_t depth) { return states[depth]; }});
}

// Returns the tokens from the first edit to the last.
std::vector<Amendment> Mender::apply(const Edits& repair) {
    std::vector<Amendment> amended;
    Progress at = recent_.front();
    for (const TokenEdit& edit : repair) {
        while (at.next < edit.index) {
            const Progress before = at;
            if (!amended.empty()) amended.push_back({upcoming_[at.next].hit});
            recognizer_.read(at);
            pass_on(before);
        }
        if (edit.inserted) {
            recognizer_.insert(at, *edit.inserted);
            const std::size_t offset = checked_.last().end;
            amended.push_back({{edit.inserted->index | Hit::invented, offset, offset}});
            checked_.push(amended.back().token);
        } else {
            amended.push_back({upcoming_[at.next++].hit, /*is_deleted=*/true});
            run_.note_lost_token(amended.back().token);
            upcoming_.pop_front();
        }
    }
    checked_.release_all();
    stays_until_ = at.next;
    recent_.assign(1, at);
    return amended;
}

}  // namespace plyx::detail
