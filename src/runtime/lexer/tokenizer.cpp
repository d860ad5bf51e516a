#include "runtime/lexer/tokenizer.hpp"

#include <algorithm>
#include <limits>

#include "runtime/scanner/table_scan.hpp"
#include "support/text/cancel.hpp"
#include "support/text/compose.hpp"
#include "support/text/utf8.hpp"

namespace plyx::detail {
namespace {

// A callback may take no text in order to switch states, but not for ever.
constexpr std::size_t max_stalled_callbacks = 10'000;
// If `Options::cancel` is set, the fast path ends after this many bytes, so that the tokenizer gets
// to check it.
constexpr std::size_t cancellable_fast_path = 16384;
// The fast scanner returns a token's size in 32 bits.
constexpr std::size_t longest_fast_path = std::size_t{1} << 31;

}  // namespace

Tokenizer::Tokenizer(ParseContext& context, const Matcher& matcher)
    : context_(context),
      matcher_(matcher),
      semantics_(context.vocabulary().tokens),
      fast_scan_limit_(matcher.fast_scan_limit(context.text())),
      longest_scan_(std::min(context.options().cancel ? cancellable_fast_path : longest_fast_path,
                             context.max_token_size())),
      scanner_(matcher,
               {.text = context.text(),
                .bytes = matcher.lexicon.flags.bytes,
                .start = context.text_start()},
               &context.options().cancel),
      offset_(context.text_start()) {
    if (matcher.lexicon.indent) indenter_.emplace(context, matcher.outcomes.brackets());
}

bool Tokenizer::next(TokenMatch& token, FastPath& fast_path) {
    if (ready_.empty()) {
        context_.token_value().clear();
        line_start_.reset();
        // If a callback throws, the next call goes on from `offset_`.
        TokenMatch found{TokenMatch::undecided, offset_, offset_};
        if (std::exchange(is_fast_path_on_, false)) found = {token.outcome, token.begin, token.end};
        offset_ = found.begin;
        // The parser usually stops at a rule with a callback or a change of state. Such a match
        // needs none of the checks in `dispatch`.
        if (const Special* special = matcher_.outcomes.rule_of(found.outcome);
            special != nullptr && !choice_ && !context_.options().cancel) {
            offset_ = found.end;
            matched_in_ = states_.current();
            changes_before_ = states_.changes();
            take_match(found, *special);
            found = {TokenMatch::undecided, offset_, offset_};
        }
        if (ready_.empty() && !make_tokens(found)) {
            fast_path.turn_off();
            return false;
        }
    }
    token = ready_.pop();
    update_fast_path(token, fast_path);
    return true;
}

// Scans until a token is ready. Returns false if a stream must bring more text first. `found` is
// passed by reference throughout, since copying it just after it was written stalls the processor.
bool Tokenizer::make_tokens(TokenMatch& found) {
    for (; ready_.empty() && !is_waiting_; found = {TokenMatch::undecided, offset_, offset_}) {
        stop_if_cancelled(context_.options().cancel);
        matched_in_ = states_.current();
        if (found.outcome == TokenMatch::undecided) scan(found);
        // A dropped match also discards the text that `more` has collected before it. The scan may
        // have skipped such a match, and then `found` starts after `offset_`.
        if (found.begin != offset_ || found.outcome == TokenMatch::dropped) more_from_.reset();
        dispatch(found);
    }
    return !is_waiting_;
}

void Tokenizer::serve(TokenReader& reader) {
    reader_ = &reader;
    if (matcher_.lexicon.contextual) choice_.emplace(matcher_, scanner_, reader);
}

bool Tokenizer::must_rescan(const TokenMatch& token) const {
    const bool was_on_fast_path =
        is_fast_path_on_ && token.begin >= offset_ && token.end > token.begin;
    return was_on_fast_path &&
           matcher_.tables.conflict_of(states_.current(), terminal_of(token)) != nullptr;
}

void Tokenizer::save(LexerCheckpoint& to) {
    if (!log_) log_.emplace();
    has_checkpoints_ = true;
    to.offset = offset_;
    to.states = states_.save();
    to.indenter = indenter_;
    to.pending = ready_;
    to.more_from = more_from_;
    to.previous = previous_;
    to.at_end = at_end_;
    to.has_end_rules_left = has_end_rules_left_;
    to.empty_matches = stalled_at_ == offset_ ? stalled_callbacks_ : 0;
}

void Tokenizer::restore(const LexerCheckpoint& checkpoint) {
    log_->keep_recent();
    stalled_at_ = offset_ = checkpoint.offset;
    states_.restore(checkpoint.states);
    indenter_ = checkpoint.indenter;
    ready_ = checkpoint.pending;
    more_from_ = checkpoint.more_from;
    previous_ = checkpoint.previous;
    at_end_ = checkpoint.at_end;
    has_end_rules_left_ = checkpoint.has_end_rules_left;
    stalled_callbacks_ = checkpoint.empty_matches;
    line_start_.reset();
    is_fast_path_on_ = false;
}

void Tokenizer::forget_history() {
    if (log_) log_->forget_before(offset_);
}

// The parser may scan by itself only if no plain token would need the tokenizer, and if the text
// ahead is not one that the general scanner has memoized.
inline void Tokenizer::update_fast_path(const TokenMatch& token, FastPath& fast_path) {
    is_fast_path_on_ = ready_.empty() && !at_end_ && !more_from_ && offset_ == token.end &&
                       offset_ >= scanner_.memo_until() &&
                       (!indenter_ || indenter_->line.has_token);
    fast_path.start = matcher_.start_of(states_.current());
    fast_path.limit = is_fast_path_on_ ? fast_scan_limit_from(offset_) : 0;
}

void Tokenizer::change_state(StateChange change, Span place, FastPath& fast_path) {
    if (line_start_ && !ready_.empty() && ready_.popped() <= line_start_->tokens_before) {
        ready_.keep_first(line_start_->tokens_before);
        context_.token_value().clear();
        offset_ = line_start_->offset;
        indenter_->line = line_start_->line;
        line_start_.reset();
    }
    states_.apply(change, place, context_);
    fast_path.start = matcher_.start_of(states_.current());
}

// Finds the match at `found.begin`: with the fast scanner if it can, and else with the general one.
void Tokenizer::scan(TokenMatch& found) {
    if (at_end_ || found.begin == context_.text().size()) {
        found = scanner_.match(matched_in_, context_.text().size());
        return;
    }
    // The byte table would take a skipped BOM for text before the token, where `^` cannot match.
    const bool follows_bom = found.begin != 0 && found.begin == context_.text_start();
    if (!follows_bom && found.begin >= scanner_.memo_until()) {
        const FastPath whole{context_.text().data(), fast_scan_limit_from(found.begin),
                             matcher_.start_of(matched_in_)};
        found = scan_table(whole, found.begin).unpacked();
    }
    if (found.outcome != TokenMatch::undecided) return;
    const std::size_t begin = found.begin;
    if (choice_) found = scanner_.match_until_choice_point(matched_in_, begin);
    if (!choice_ || is_dropped_line_break(found)) found = scanner_.match(matched_in_, begin);
    check_token_size(found.begin, scanner_.read_until());
}

// Does what the match calls for: queues a token, runs a rule, or reports an error.
void Tokenizer::dispatch(TokenMatch& found) {
    if (found.outcome == TokenMatch::undecided) return wait_at(found.begin);
    if (indenter_ && !indenter_->line.has_started && starts_line_first(found)) {
        offset_ = found.begin;
        return;
    }
    if (needs_choice(found)) choose(found);
    if (found.outcome == TokenMatch::undecided) return wait_at(found.begin);
    offset_ = found.end;
    changes_before_ = states_.changes();
    if (found.outcome == TokenMatch::dropped) return;
    if (matcher_.outcomes.is_terminal(found.outcome)) {
        if (!more_from_) return give(found);
        return finish({*this, {*more_from_, found.end}, TerminalId(found.outcome)});
    }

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
            const bool is_boost = !matcher_.tables.pattern_of(special.rule)->boost_pattern.empty();
            context_.report({found.begin, found.begin}, "limit",
                            compose("{} gave up on the rule {} ({}) here: the text is too "
                                    "long or the pattern backtracks too much",
                                    is_boost ? "Boost.Regex" : "the lexer", rule.name,
                                    rule.place.file_and_line()));
            // End the input here, since scanning on would be just as slow.
            context_.suppress_errors_until(std::numeric_limits<std::size_t>::max());
            at_end_ = true;
    }
}

bool Tokenizer::is_dropped_line_break(const TokenMatch& found) const {
    const auto terminal =
        indenter_ || tracks_previous_ ? matcher_.outcomes.terminal_of(found.outcome) : std::nullopt;
    return terminal && (is_dropped_here(*terminal) || (indenter_ && indenter_->drops(*terminal)));
}

// `%contextual` does not replace a line break that the indenter or `%after` drops, just as it
// replaces no other dropped match.
bool Tokenizer::needs_choice(const TokenMatch& found) const {
    return choice_ && !is_dropped_line_break(found) &&
           choice_->has_alternatives(matched_in_, found);
}

void Tokenizer::choose(TokenMatch& found) {
    const TokenMatch winner = found;
    found = choice_->choose(matched_in_, winner);
    if (!context_.is_speculating && choice_->splits(matched_in_, winner, found))
        context_.split_token =
            match_of(*matcher_.outcomes.terminal_of(winner.outcome), winner.span());
}

// If the parser can take only an INT, `%contextual` splits `1.5` after the 1, and the dot may then
// match no rule. The real mistake is the whole number, so the rest is passed on as a FLOAT. That
// gives a syntax error instead of an illegal character.
bool Tokenizer::take_rest_of_split_token(std::size_t offset) {
    const std::optional<TokenMatch>& whole = context_.split_token;
    if (!whole || offset <= whole->begin || offset >= whole->end || context_.options().repair ||
        semantics_.on_error[matched_in_])
        return false;
    const TerminalId terminal = terminal_of(*whole);
    const Conversion& value = semantics_.values[terminal];
    const bool needs_callback = value.type != nullptr && value.from_text == nullptr;
    if (needs_callback || reader_->is_recovering() || expects(terminal, offset)) return false;
    offset_ = whole->end;
    give(match_of(terminal, {offset, offset_}));
    return true;
}

// An action on INDENT or DEDENT may switch the lexer's state. So if the match is sure to be the
// first token of its line, this queues only the INDENT or DEDENTs, and the text is scanned again
// after them. Returns true if it has queued any.
bool Tokenizer::starts_line_first(const TokenMatch& found) {
    std::optional<TerminalId> terminal;
    if (matcher_.outcomes.is_terminal(found.outcome)) {
        terminal = TerminalId(found.outcome);
    } else if (found.outcome == matcher_.outcomes.no_match()) {
        const bool may_be_legal_elsewhere = matcher_.lexicon.states.size() > 1;
        if (may_be_legal_elsewhere && !semantics_.on_error[states_.current()])
            terminal = error_terminal;
    } else if (found.outcome != TokenMatch::dropped) {
        const Special& special = matcher_.outcomes.special(found.outcome);
        // `%contextual` must choose a rule before any callback runs, and after INDENT or DEDENT.
        const bool is_chosen = special.terminal && needs_choice(found) &&
                               !matcher_.lexicon.is_unused(*special.terminal);
        if (special.terminal && (is_chosen || !semantics_.callbacks[special.rule]))
            terminal = special.terminal;
    }
    if (terminal && !is_dropped_here(*terminal) && indenter_->starts_line(*terminal))
        indenter_->start_line(more_from_.value_or(found.begin), ready_);
    return !ready_.empty();
}

inline void Tokenizer::take_match(const TokenMatch& found, const Special& special) {
    const TokenRule& rule = matcher_.lexicon.rules[special.rule];
    if (!rule.has_action() && special.terminal && !more_from_ &&
        !is_dropped_here(*special.terminal))
        return give(match_of(*special.terminal, found.span()));
    PendingToken pending{*this, found.span(), special.terminal, special.rule};
    pending.span.begin = more_from_.value_or(found.begin);
    pending.wants_more = rule.wants_more;
    if (!more_from_) states_before_ = states_.identity();
    const auto& callback = semantics_.callbacks[special.rule];
    if (callback && !run_callback(pending, *callback)) return;
    for (const StateChange change : rule.changes) states_.apply(change, pending.span, context_);
    if (rule.failure) return finish_failed(pending, *rule.failure);
    finish(pending);
}

void Tokenizer::finish_failed(const PendingToken& pending, const std::string& message) {
    // If the token goes on, as a string does after a bad escape, the error covers only this match.
    context_.report(pending.wants_more ? pending.match : pending.span, "user", message);
    context_.suppress_errors_until(pending.span.end);
    if (pending.terminal || pending.wants_more) return finish(pending);
    skip_reported(pending.span);
}

// Skips text whose error has been reported. A repair sees it as the terminal `error`, like illegal
// text, so that it can delete it.
void Tokenizer::skip_reported(Span text) {
    offset_ = text.end;
    more_from_.reset();
    context_.note_trivia({text});
    if (shows_skipped_text_) ready_.push(match_of(error_terminal, text));
}

void Tokenizer::take_illegal(std::size_t offset) {
    if (take_rest_of_split_token(offset)) return;
    if (illegal_.lacks_text(offset, matched_in_)) return wait_at(offset);
    if (matcher_.lexicon.flags.bytes) {
        ++offset_;
    } else {
        next_code_point(context_.text(), offset_);
    }
    PendingToken pending{*this, {offset, offset_}};
    const auto& callback = semantics_.on_error[matched_in_];
    if (callback && !run_callback(pending, *callback)) return;
    const bool is_illegal = !pending.terminal && !pending.dropped && pending.span.size() != 0;
    if (is_illegal && !context_.is_speculating) illegal_.report(pending.span, matched_in_);
    if (more_from_) {
        // The character lies inside a token, which goes on unless the callback has ended it.
        pending.span.begin = *more_from_;
        pending.wants_more = pending.wants_more || !pending.terminal || pending.dropped;
    }
    finish(pending);
    if (is_illegal && shows_skipped_text_ && !more_from_)
        ready_.push(match_of(error_terminal, pending.span));
}

void Tokenizer::take_end() {
    if (more_from_) return skip_unfinished_token();
    const Span end{offset_, offset_};
    const auto& callback = semantics_.on_eof[matched_in_];
    if (!std::exchange(at_end_, true) && callback) {
        PendingToken pending{*this, end};
        run_callback(pending, *callback);
        pending.wants_more = false;
        finish(pending);
    } else if (!follow_end_rule()) {
        give(match_of(end_terminal, end));
    }
}

void Tokenizer::skip_unfinished_token() {
    const Span text{*more_from_, offset_};
    const std::optional<EndRule>& rule = matcher_.lexicon.states[states_.current()].end_rule;
    const bool has_own_message = rule && rule->failure;
    context_.report(
        text, has_own_message ? "user" : "unclosed",
        has_own_message ? *rule->failure : "this is never closed: the input ends inside this token",
        ParseContext::Cause::early_end);
    context_.suppress_errors_until(offset_);
    skip_reported(text);
}

// Applies the `%eof` of the current state, and returns false if it has none. A pushed state is then
// left, so that the state below it has its turn.
bool Tokenizer::follow_end_rule() {
    const std::optional<EndRule>& rule = matcher_.lexicon.states[states_.current()].end_rule;
    if (!rule || !has_end_rules_left_) return false;
    const Span end{offset_, offset_};
    if (rule->failure && !context_.is_suppressed(offset_)) {
        context_.report(states_.is_pushed() ? states_.opener() : end, "user", *rule->failure,
                        ParseContext::Cause::early_end);
        context_.suppress_errors_until(offset_);
    }
    has_end_rules_left_ = states_.is_pushed();
    if (states_.is_pushed()) states_.apply({StateChange::Kind::pop}, end, context_);
    if (rule->inserted && !is_dropped_here(*rule->inserted) &&
        (!choice_ || reader_->is_recovering() || expects(*rule->inserted, offset_)))
        give(match_of(*rule->inserted, end));
    return true;
}

// Returns false if the callback has asked for text that a stream has not brought.
inline bool Tokenizer::run_callback(PendingToken& pending, const Callback& callback) {
    pending.callback = &callback;
    if (!(log_ ? run_logged(pending, callback) : invoke(pending, callback))) return false;
    if (pending.span.end == pending.match.begin) count_stall(pending);
    return true;
}

// After a checkpoint, the same match may be met again. Its callback then does not run a second
// time.
bool Tokenizer::run_logged(PendingToken& pending, const Callback& callback) {
    const std::size_t begin = pending.match.begin;
    const CallbackLog::Call call{begin, stalled_at_ == begin ? stalled_callbacks_ : 0,
                                 reinterpret_cast<std::uintptr_t>(&callback)};
    if (CallbackLog::Entry* const entry = log_->find(call)) {
        replay(pending, *entry);
        return true;
    }
    CallbackLog::Result result;
    pending.result = &result;
    if (!invoke(pending, callback)) return false;
    ++context_.callbacks_run;
    result.span = pending.span;
    result.terminal = pending.terminal;
    result.dropped = pending.dropped;
    result.wants_more = pending.wants_more;
    result.inserted = pending.inserted;
    if (context_.is_speculating) {
        CallbackLog::Entry& entry = log_->add(call);
        entry.result = std::move(result);
        if (context_.token_value().type() != nullptr) context_.token_value().take(entry.value);
    } else if (has_checkpoints_) {
        log_->add_recent(call, std::move(result));
    }
    return true;
}

void Tokenizer::replay(PendingToken& pending, CallbackLog::Entry& entry) {
    const CallbackLog::Result& result = entry.result;
    pending.span.end = result.span.end;
    for (const StateChange change : result.changes) switch_state(pending, change);
    for (const std::string& message : result.errors) fail(pending, message);
    pending.terminal = result.terminal;
    pending.dropped = result.dropped;
    pending.wants_more = result.wants_more;
    pending.inserted = result.inserted;
    if (!context_.is_speculating && entry.value.type() != nullptr)
        entry.value.take(context_.token_value());
}

void Tokenizer::switch_state(PendingToken& pending, StateChange change) {
    if (pending.result) pending.result->changes.push_back(change);
    states_.apply(change, pending.span, context_);
}

void Tokenizer::fail(PendingToken& pending, std::string message) {
    if (pending.result) pending.result->errors.push_back(message);
    context_.report(pending.span, "user", std::move(message));
    context_.suppress_errors_until(pending.span.end);
    pending.dropped = pending.has_failed = true;
}

inline bool Tokenizer::invoke(PendingToken& pending, const Callback& callback) {
    try {
        callback.invoke(callback.object, pending);
    } catch (const Interruption&) {
        return false;
    }
    // The callback may have caught the Interruption itself.
    if (is_waiting_) return false;
    if (pending.terminal && !pending.dropped && !pending.wants_more) {
        const bool has_value = context_.token_value().type() != nullptr;
        if (has_value || semantics_.values[*pending.terminal].type != nullptr) {
            context_.check_token_value(*pending.terminal, callback.place);
        }
    } else {
        context_.token_value().clear();
    }
    return true;
}

void Tokenizer::count_stall(const PendingToken& pending) {
    if (std::exchange(stalled_at_, pending.match.begin) != pending.match.begin)
        stalled_callbacks_ = 0;
    if (++stalled_callbacks_ > max_stalled_callbacks) {
        throw_grammar_error(
            pending.callback->place, "no-progress",
            compose("this callback keeps resizing its token to nothing, so the "
                    "lexer cannot leave line {} of {}",
                    context_.position(pending.span.begin).line, context_.input().name()));
    }
}

inline void Tokenizer::finish(const PendingToken& pending) {
    offset_ = pending.span.end;
    for (const TerminalId terminal : pending.inserted) {
        give(match_of(terminal, {pending.span.begin, pending.span.begin}));
    }
    if (more_from_) check_token_size(pending.span.begin, pending.span.end);
    if (pending.wants_more) {
        if (pending.span.size() != 0) more_from_ = pending.span.begin;
        return;
    }
    if (!pending.terminal || pending.dropped || is_dropped_here(*pending.terminal)) {
        if (indenter_) hide_line_breaks(pending.span);
        context_.token_value().clear();
        more_from_.reset();
        if (shows_skipped_text_ && states_.changes() != changes_before_) {
            ready_.push({TokenMatch::dropped, pending.span.begin, pending.span.end});
        }
        return context_.note_trivia(
            {pending.span, pending.rule, {}, states_before_, states_.identity()});
    }
    // The value of a line break that the indenter drops must not go to the next token.
    if (indenter_ && indenter_->drops(*pending.terminal)) context_.token_value().clear();
    give(match_of(*pending.terminal, pending.span));
    more_from_.reset();
}

// A line break inside a comment starts no new line for the indenter. One at either end of a dropped
// match does, unless the match is only a piece of a comment that has a lexer state of its own.
void Tokenizer::hide_line_breaks(Span dropped) {
    const std::string_view text = context_.text(dropped);
    if (text.find('\n') == std::string_view::npos) return;
    const auto is_in_comment = [&](LexerStateId state) {
        if (state == initial_lexer_state) return false;
        const TokenMatch line_break = GeneralScanner(matcher_, {"\n"}).match(state, 0);
        return matcher_.outcomes.terminal_of(line_break.outcome) !=
               matcher_.lexicon.indent->newline;
    };
    constexpr std::string_view blanks = " \t\f\r\n";
    const std::size_t first = is_in_comment(matched_in_) ? 0 : text.find_first_not_of(blanks);
    const std::size_t last =
        is_in_comment(states_.current()) ? text.size() - 1 : text.find_last_not_of(blanks);
    if (first == std::string_view::npos || last == std::string_view::npos) return;
    if (text.substr(first, last + 1 - first).find('\n') != std::string_view::npos)
        indenter_->skip_comment({dropped.begin + first, dropped.begin + last + 1});
}

inline void Tokenizer::give(const TokenMatch& token) {
    if (tracks_previous_) previous_ = terminal_of(token);
    if (indenter_) return give_to_indenter(token);
    ready_.push(token);
}

void Tokenizer::give_to_indenter(const TokenMatch& token) {
    // The callback had to run before it was known that this token starts a line. `line_start_` lets
    // `change_state` take the token back.
    if (ready_.empty() && !at_end_ && indenter_->starts_line(TerminalId(token.outcome))) {
        indenter_->start_line(token.begin, ready_);
        if (!ready_.empty() && !more_from_ && states_.changes() == changes_before_) {
            line_start_ = {token.begin, ready_.pushed(), indenter_->line};
        }
    }
    // A bracket that lies wholly in another lexer state, as in a string, is only text.
    const bool counts_brackets =
        matched_in_ == initial_lexer_state || states_.current() == initial_lexer_state;
    if (indenter_->drops(terminal_of(token))) context_.note_lost_token(token);
    indenter_->take(token, counts_brackets, ready_);
}

}  // namespace plyx::detail
