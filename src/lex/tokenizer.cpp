#include "lex/tokenizer.hpp"

#include <algorithm>
#include <limits>

#include "text/cancel.hpp"
#include "text/compose.hpp"
#include "text/utf8.hpp"

namespace plyx::detail {
namespace {

// A callback may take no text in order to switch states, but not for ever.
constexpr std::size_t max_stalled_callbacks = 10'000;
// A lease is this short where the user may cancel, so that they are asked often.
constexpr std::size_t cancellable_lease = 16384;
// The size in a Found has 32 bits.
constexpr std::size_t longest_lease = std::size_t{1} << 31;

}  // namespace

Tokenizer::Tokenizer(Run& run, const Matcher& matcher)
    : run_(run),
      matcher_(matcher),
      code_(run.vocabulary().tokens),
      quick_limit_(matcher.quick_limit(run.text())),
      longest_scan_(run.options().cancel ? cancellable_lease : longest_lease),
      walk_(matcher, {run.text(), matcher.lexicon.flags.bytes}) {
    if (const auto& terminals = matcher.lexicon.indent) indenter_.emplace(run, *terminals);
}

bool Tokenizer::next(Hit& token, Lease& lease) {
    if (made_.empty()) {
        run_.token_value().clear();
        line_start_.reset();
        scanned_in_.reset();
        // If a callback throws, the next call goes on from `offset_`.
        Hit found{Hit::undecided, offset_, offset_};
        if (std::exchange(is_lent_, false)) found = {token.outcome, token.begin, token.end};
        offset_ = found.begin;
        // The usual reason for a reader to come back, which needs none of the checks of `take`.
        if (const Special* special = matcher_.outcomes.rule_of(found.outcome);
            special != nullptr && !choice_ && !run_.options().cancel) {
            offset_ = found.end;
            matched_in_ = states_.current();
            changes_before_ = states_.changes();
            take_match(found, *special);
            found = {Hit::undecided, offset_, offset_};
        }
        if (made_.empty() && !make_tokens(found)) {
            lease.revoke();
            return false;
        }
    }
    token = made_.pop();
    lend(token, lease);
    return true;
}

// Until there is one. False if a stream must bring more text first. These three pass one Hit
// along, since a wide copy would wait for the narrow stores that have just made it.
bool Tokenizer::make_tokens(Hit& found) {
    for (; made_.empty() && !is_waiting_; found = {Hit::undecided, offset_, offset_}) {
        stop_if_cancelled(run_.options().cancel);
        const std::optional<LexerStateId> rescan_in = std::exchange(rescan_in_, std::nullopt);
        matched_in_ = rescan_in.value_or(states_.current());
        if (found.outcome == Hit::undecided) decide(found);
        take(found);
        if (is_waiting_) rescan_in_ = rescan_in;
    }
    return !is_waiting_;
}

void Tokenizer::serve(TokenReader& reader) {
    reader_ = &reader;
    if (matcher_.lexicon.contextual) choice_.emplace(matcher_, walk_, reader);
}

bool Tokenizer::must_rescan(const Hit& token) {
    const bool is_guess = is_lent_ && token.begin >= offset_ && token.end > token.begin;
    if (!is_guess || checked_at_ == token.begin) return false;
    checked_at_ = token.begin;
    const LexerStateId state = scanned_in_.value_or(states_.current());
    const TerminalId terminal = terminal_of(token);
    if (matcher_.tables.contest_of(state, terminal) == nullptr || expects(terminal)) return false;
    rescan_in_ = state;
    return true;
}

inline void Tokenizer::lend(const Hit& token, Lease& lease) {
    is_lent_ = made_.empty() && !at_end_ && offset_ == token.end &&
               offset_ >= walk_.failed_until() && (!indenter_ || indenter_->line.has_token);
    lease.scanner = matcher_.scanner(states_.current());
    lease.limit = is_lent_ ? quick_limit_from(offset_) : 0;
    // The indenter cuts a lease short so often that lanes would cost more than they win.
    if (!indenter_) lanes_.offer(lease, states_.current(), offset_, states_.changes());
}

void Tokenizer::change_state(StateChange change, Span place, Lease& lease) {
    if (line_start_ && !made_.empty() && made_.popped() <= line_start_->tokens_before) {
        made_.keep_first(line_start_->tokens_before);
        run_.token_value().clear();
        offset_ = line_start_->offset;
        indenter_->line = line_start_->line;
        line_start_.reset();
    }
    // The reader may hold a guess. With no lease it must ask for the token after that.
    if (choice_ && !scanned_in_) {
        scanned_in_ = states_.current();
        lease.limit = 0;
    }
    states_.apply(change, place, run_);
    lease.scanner = matcher_.scanner(states_.current());
    lease.drop_lanes();
}

// Decides what a reader's own scan could not, or what it had no lease for.
void Tokenizer::decide(Hit& found) {
    if (at_end_ || found.begin == run_.text().size()) {
        found = walk_.match(matched_in_, run_.text().size());
        return;
    }
    if (found.begin >= walk_.failed_until()) {
        const Lease whole{run_.text().data(), quick_limit_from(found.begin),
                          matcher_.scanner(matched_in_)};
        found = whole.scanner.scan(whole, found.begin).hit();
    }
    if (found.outcome != Hit::undecided) return;
    found = walk_.match(matched_in_, found.begin);
    check_token_size(found.begin, walk_.reach());
}

void Tokenizer::take(Hit& found) {
    if (found.outcome == Hit::undecided) return wait_at(found.begin);
    if (indenter_ && !indenter_->line.has_started && starts_line_first(found)) {
        offset_ = found.begin;
        return;
    }
    if (is_contested(found)) found = choice_->choose(matched_in_, found);
    if (found.outcome == Hit::undecided) return wait_at(found.begin);
    offset_ = found.end;
    changes_before_ = states_.changes();
    if (found.outcome == Hit::dropped) return;
    if (matcher_.outcomes.is_terminal(found.outcome)) return give(found);

    const Special& special = matcher_.outcomes.special(found.outcome);
    switch (special.kind) {
        case Special::Kind::rule:
            return take_match(found, special);
        case Special::Kind::no_match:
            return take_illegal(found.begin);
        case Special::Kind::end_of_text:
            return take_end();
        case Special::Kind::gave_up:
            const TokenRule& rule = matcher_.lexicon.rules[special.rule];
            run_.report({found.begin, found.begin}, "limit",
                        compose("Boost.Regex gave up on the rule {} ({}) here: the text is too "
                                "long or the pattern backtracks too much",
                                rule.name, rule.place.file_and_line()));
            // Each further try would be as slow.
            run_.excuse_until(std::numeric_limits<std::size_t>::max());
            at_end_ = true;
    }
}

// A line break that the indenter drops competes everywhere, as any dropped match does.
bool Tokenizer::is_contested(const Hit& found) const {
    const auto terminal = choice_ ? matcher_.outcomes.terminal_of(found.outcome) : std::nullopt;
    return terminal && !(indenter_ && indenter_->drops(*terminal)) &&
           matcher_.tables.contest_of(matched_in_, *terminal) != nullptr;
}

// An action on INDENT or DEDENT may switch the state. So where the match is sure to start the line,
// those go out first, and the text is matched again after them. True if there are any.
bool Tokenizer::starts_line_first(const Hit& found) {
    std::optional<TerminalId> terminal;
    if (matcher_.outcomes.is_terminal(found.outcome)) {
        terminal = TerminalId(found.outcome);
    } else if (found.outcome == matcher_.outcomes.no_match()) {
        const bool may_be_legal_elsewhere = matcher_.lexicon.states.size() > 1;
        if (may_be_legal_elsewhere && !code_.on_error[states_.current()]) terminal = error_terminal;
    } else if (found.outcome != Hit::dropped) {
        const Special& special = matcher_.outcomes.special(found.outcome);
        // A choice among rivals cannot wait for the callback.
        const bool is_chosen =
            is_contested(found) && !matcher_.lexicon.is_unused(*special.terminal);
        if (special.terminal && (is_chosen || !code_.callbacks[special.rule]))
            terminal = special.terminal;
    }
    if (terminal && indenter_->starts_line(*terminal)) indenter_->start_line(found.begin, made_);
    return !made_.empty();
}

inline void Tokenizer::take_match(const Hit& found, const Special& special) {
    const TokenRule& rule = matcher_.lexicon.rules[special.rule];
    if (!rule.acts() && special.terminal) return give(hit_of(*special.terminal, found.span()));
    Draft draft{*this, found.span(), special.terminal, special.rule};
    const auto& callback = code_.callbacks[special.rule];
    if (callback && !run_callback(draft, *callback)) return;
    for (const StateChange change : rule.changes) states_.apply(change, draft.span, run_);
    finish(draft);
}

void Tokenizer::take_illegal(std::size_t offset) {
    if (illegal_->lacks_text(offset, matched_in_)) return wait_at(offset);
    if (run_.options().repair && closes_state(offset)) return;
    if (matcher_.lexicon.flags.bytes) {
        ++offset_;
    } else {
        next_code_point(run_.text(), offset_);
    }
    Draft draft{*this, {offset, offset_}};
    const auto& callback = code_.on_error[matched_in_];
    if (callback && !run_callback(draft, *callback)) return;
    if (!draft.terminal && !draft.dropped && draft.span.size() != 0) {
        illegal_->report(draft.span, matched_in_);
        if (run_.options().repair) add_deletion(draft.span);
    }
    finish(draft);
}

void Tokenizer::take_end() {
    const Span end{offset_, offset_};
    const auto& callback = code_.on_eof[matched_in_];
    if (!std::exchange(at_end_, true) && callback) {
        Draft draft{*this, end};
        run_callback(draft, *callback);
        finish(draft);
    } else if (!follow_end_rule()) {
        give(hit_of(end_terminal, end));
    }
}

// A pushed state that has one is left, and then the state below it has its turn.
bool Tokenizer::follow_end_rule() {
    const std::optional<EndRule>& rule = matcher_.lexicon.states[states_.current()].end_rule;
    if (!rule || !has_end_rules_left_) return false;
    const Span end{offset_, offset_};
    has_end_rules_left_ = states_.is_pushed();
    if (states_.is_pushed()) states_.apply({StateChange::Kind::pop}, end, run_);
    if (rule->inserted && (!choice_ || reader_->is_lost() || expects(*rule->inserted)))
        give(hit_of(*rule->inserted, end));
    return true;
}

// False if it has asked for text that has not come.
inline bool Tokenizer::run_callback(Draft& draft, const Callback& callback) {
    draft.callback = &callback;
    has_called_back_ = true;
    try {
        callback.invoke(callback.object, draft);
    } catch (const Interruption&) {
        return false;
    }
    // It may have caught that itself.
    if (is_waiting_) return false;
    if (draft.terminal && !draft.dropped) {
        const bool has_value = run_.token_value().type() != nullptr;
        if (has_value || code_.values[*draft.terminal].type != nullptr) {
            run_.check_token_value(*draft.terminal, callback.place);
        }
    } else {
        run_.token_value().clear();
    }
    if (draft.span.size() == 0) count_stall(draft);
    return true;
}

void Tokenizer::count_stall(const Draft& draft) {
    if (std::exchange(stalled_at_, draft.span.begin) != draft.span.begin) stalled_callbacks_ = 0;
    if (++stalled_callbacks_ > max_stalled_callbacks) {
        throw_grammar_error(draft.callback->place, "no-progress",
                            compose("this callback keeps resizing its token to nothing, so the "
                                    "lexer cannot leave line {} of {}",
                                    run_.position(draft.span.begin).line, run_.input().name()));
    }
}

inline void Tokenizer::finish(const Draft& draft) {
    offset_ = draft.span.end;
    for (const TerminalId terminal : draft.inserted) {
        give(hit_of(terminal, {draft.span.begin, draft.span.begin}));
    }
    if (!draft.terminal || draft.dropped) return run_.note_trivia({draft.span, draft.rule});
    // Else the next token would get this one's value.
    if (indenter_ && indenter_->drops(*draft.terminal)) run_.token_value().clear();
    give(hit_of(*draft.terminal, draft.span));
}

inline void Tokenizer::give(const Hit& token) {
    if (indenter_) return give_to_indenter(token);
    made_.push(token);
}

void Tokenizer::give_to_indenter(const Hit& token) {
    if (indenter_->line.dropped_break && run_.options().repair && follows_unclosed_bracket(token))
        indenter_->restore_break(made_);
    // Only its callback could tell that this token starts the line. It can still be taken back.
    if (made_.empty() && !at_end_ && indenter_->starts_line(TerminalId(token.outcome))) {
        indenter_->start_line(token.begin, made_);
        if (!made_.empty() && states_.changes() == changes_before_) {
            line_start_ = {token.begin, made_.pushed(), indenter_->line};
        }
    }
    // A bracket that lies wholly in another lexer state, as in a string, is only text.
    const bool counts_brackets =
        matched_in_ == initial_lexer_state || states_.current() == initial_lexer_state;
    if (indenter_->drops(terminal_of(token))) run_.note_lost_token(token);
    indenter_->take(token, counts_brackets, made_);
}

}  // namespace plyx::detail
