#include "runtime/repair/repair.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "runtime/types/type_name.hpp"
#include "support/text/compose.hpp"
#include "support/text/escape.hpp"
#include "support/text/wording.hpp"

namespace plyx::detail {
namespace {

// The search's budget once `max_errors` is passed. With the full budget, an input that is all
// errors would take minutes.
constexpr std::size_t steps_past_max_errors = 300;
// After this many errors with no progress, the next token is deleted without a search.
constexpr std::size_t max_errors_at_offset = 100;
// A message counts a longer run of edits, instead of naming each.
constexpr std::size_t max_edits_named = 5;
// A note names no further repair once it is this long.
constexpr std::size_t max_note_size = 120;

void check_inventions(const ParseContext& context, const Program& program) {
    const TokenSemantics& code = context.vocabulary().tokens;
    for (const TerminalId terminal : code.values.ids()) {
        if (program.converters()[terminal.index] == nullptr || code.can_invent(terminal)) continue;
        throw_grammar_error(
            code.typed_at[terminal], "repair",
            compose("a repair may invent {}, but {} has no default constructor: "
                    "give it a value with `invent`",
                    context.grammar().name(terminal), type_name(code.values[terminal].type)));
    }
}

// Returns the index of the newest diagnostic that starts at or before `offset`.
std::optional<std::size_t> diagnostic_before(ParseContext& context, std::size_t offset) {
    if (context.has_too_many_errors()) return std::nullopt;
    for (std::size_t i = context.diagnostics().size(); i > 0; --i) {
        if (context.diagnostics()[i - 1].span.begin <= offset) return i - 1;
    }
    return std::nullopt;
}

// Whether the lexer has dropped text with an error just before `token`, or in a token around it.
bool follows_lexical_error(ParseContext& context, Span previous, const TokenMatch& token) {
    if (context.is_suppressed(previous.end)) return true;
    if (context.diagnostics().empty() || context.diagnostics().back().code == "syntax")
        return false;
    const std::size_t offset = context.diagnostics().back().span.begin;
    return previous.end <= offset && offset <= token.begin;
}

// Adds a repair's description to the earlier error that caused it. All such repairs share one note.
void add_repair_note(Diagnostic& cause, const std::string& description) {
    const std::string opening = "the repair ";
    const std::string_view further = ", and so on";
    if (cause.notes.empty() || !cause.notes.back().starts_with(opening)) {
        cause.notes.push_back(opening + description);
    } else if (std::string& note = cause.notes.back(); !note.ends_with(further)) {
        note += note.size() < max_note_size ? ", and then " + description : further;
    }
}

}  // namespace

Repair::Repair(Strategy& inner, Driver& driver, RewindableSource& source, const Matcher& matcher,
               SyntaxErrors& errors, Extent extent)
    : inner_(inner),
      driver_(driver),
      context_(driver.context()),
      source_(source),
      errors_(errors),
      cursor_(context_, matcher, source, extent) {
    check_inventions(context_, driver.program());
    driver.read_from(*this);
}

Stop Repair::advance() {
    for (;;) {
        if (is_at_error_) {
            if (const std::optional<Stop> stop = repair_error()) return *stop;
        }
        const Stop stop = inner_.advance();
        if (stop == Stop::failed_rule) {
            if (!drop_failed_rule()) return Stop::gave_up;
        } else if (stop == Stop::syntax_error || is_stuck_) {
            go_back_to_error();
            is_at_error_ = true;
            report_error();
        } else {
            if (stop == Stop::accept) writer_.flush();
            return stop;
        }
    }
}

bool Repair::can_take(TerminalId terminal, std::size_t offset) {
    if (trials_) return trials_->can_take(terminal, offset);
    return !fed_until_ && inner_.can_take(terminal, offset);
}

// --- Handing tokens to the parser

bool Repair::next(TokenMatch& token, FastPath& fast_path) {
    confirm_last_token();
    for (bool is_first = true;; is_first = false) {
        const std::size_t errors_before = context_.diagnostics().size();
        if (!(is_first ? cursor_.peek(token, fast_path) : cursor_.peek())) return false;
        if (!is_first || !steps_.empty()) fast_path.turn_off();
        token = cursor_.peeked();
        const LexerStateId state = cursor_.position().lexer.states.current;
        if (!steps_.empty() && steps_.front().kind != RepairStep::Kind::read) {
            // Withdraw the lexer's new errors in two cases. The text after an insertion is lexed
            // again, and may then be valid. And text may be illegal only because the repair has
            // entered another lexer state.
            const bool is_lexed_otherwise = steps_.front().kind == RepairStep::Kind::insert ||
                                            (cursor_.is_illegal() && state != initial_lexer_state);
            if (is_lexed_otherwise && !context_.has_too_many_errors())
                context_.diagnostics().resize(errors_before);
            if (take_step(token)) return true;
            continue;
        }
        if (!steps_.empty()) steps_.pop_front();

        // In another state than the initial one, illegal text may mean that a string is left open.
        if (cursor_.is_illegal() && (state == initial_lexer_state || is_past_max_errors())) {
            remove_illegal_text();
            continue;
        }
        if (cursor_.is_at_end() && cursor_.extent() == Extent::prefix) return false;
        has_peeked_ = true;
        is_stuck_ = cursor_.is_illegal() || (cursor_.is_at_end() && !cursor_.can_read());
        return !is_stuck_;
    }
}

// Takes the first step of the repair, which is an edit. Returns true if that makes a token.
bool Repair::take_step(TokenMatch& token) {
    const RepairStep step = steps_.front();
    if (step.kind == RepairStep::Kind::finish) {
        token = match_of(end_terminal, {context_.text().size(), context_.text().size()});
        return true;
    }
    steps_.pop_front();
    if (step.kind == RepairStep::Kind::remove) {
        if (cursor_.is_illegal()) {
            remove_illegal_text();
        } else {
            writer_.remove(token);
            cursor_.remove();
        }
        return false;
    }
    const std::size_t offset = cursor_.insert(*step.insertion);
    writer_.insert(*step.insertion, offset, cursor_.state());
    if (!step.insertion->terminal) return false;
    token = {step.insertion->terminal->index | TokenMatch::invented, offset, offset};
    return true;
}

void Repair::remove_illegal_text() {
    const TokenMatch token = cursor_.peeked();
    writer_.start(diagnostic_before(context_, token.begin), inner_.last_token());
    writer_.remove(token);
    cursor_.remove();
}

// The driver asks for another token, so it has shifted the last one.
void Repair::confirm_last_token() {
    if (!std::exchange(has_peeked_, false)) return;
    writer_.keep(cursor_.peeked());
    cursor_.read();
}

void Repair::change_state(StateChange change, Span place, FastPath& fast_path) {
    source_.change_state(change, place, fast_path);
}

// --- Repairing an error

// Puts the lexer back at the end of the last token that the parser has shifted.
void Repair::go_back_to_error() {
    const TokenMatch token = driver_.token_as_read();
    const TokenMatch& peeked = cursor_.peeked();
    const bool holds_peeked =
        std::exchange(is_stuck_, false) || (has_peeked_ && driver_.has_lookahead() &&
                                            token.begin == peeked.begin && token.end == peeked.end);
    if (holds_peeked) {
        has_peeked_ = false;
        cursor_.put_back();
    } else {
        confirm_last_token();
        if (driver_.has_lookahead()) driver_.note_last_shift();
    }
    // The lexer has not seen the tokens that the parser scanned on the fast path.
    TokenCursor::Position position;
    cursor_.save(position);
    position.lexer.offset = std::max(position.lexer.offset, inner_.last_token().end);
    cursor_.go_to(position);
    driver_.drop_token();
    steps_.clear();
    errors_at_offset_ = position.lexer.offset == error_offset_ ? errors_at_offset_ + 1 : 1;
    error_offset_ = position.lexer.offset;
}

// Pops the symbol of a rule whose action has failed, so that the input is repaired as if it lacked
// that text. Returns false if the parse cannot go on.
bool Repair::drop_failed_rule() {
    go_back_to_error();
    driver_.pop();
    driver_.forget_last_shift();
    if (std::exchange(failure_offset_, error_offset_) != error_offset_) return true;
    // The second failure at one place costs a token, so that the parse is sure to end.
    if (error_offset_ == context_.text().size() || errors_at_offset_ > max_errors_at_offset)
        return false;
    steps_.push_back({RepairStep::Kind::remove});
    return true;
}

// Returns why the parse must stop, or nothing once the steps of a repair are ready.
std::optional<Stop> Repair::repair_error() {
    if (fed_until_ && !has_all_tokens()) return Stop::needs_token;
    std::optional<FoundRepair> repair;
    try {
        while (!(repair = find_repair())) {
            if (!pop_symbol()) return Stop::gave_up;
        }
    } catch (const NeedsMoreTokens&) {
        trials_.reset();
        source_.save(fed_until_.emplace());
        return Stop::needs_token;
    }
    fed_until_.reset();
    is_at_error_ = false;
    report_repair(*repair);
    steps_.assign(repair->steps.begin(), repair->steps.end());
    return std::nullopt;
}

// Whether the caller has fed `$end`. The search waits for that, since searching again after each
// fed token would take quadratic time.
bool Repair::has_all_tokens() {
    const Trials speculation(context_, cursor_, driver_.simulator(), inner_.last_token().end);
    source_.restore(*fed_until_);
    FastPath unused;
    for (TokenMatch token{}; source_.next(token, unused); source_.save(*fed_until_)) {
        if (token.outcome == end_terminal.index) return true;
    }
    return false;
}

std::optional<FoundRepair> Repair::find_repair() {
    if (errors_at_offset_ > 2 * max_errors_at_offset) return std::nullopt;
    const Simulator::Stack stack = inner_.stacks();
    Trials& trials =
        trials_.emplace(context_, cursor_, driver_.simulator(), inner_.last_token().end);
    std::optional<FoundRepair> repair = choose_repair(trials, trials.start(stack));
    trials_.reset();
    return repair;
}

std::optional<FoundRepair> Repair::choose_repair(Trials& trials, Trial start) {
    const std::size_t max_steps = std::min(context_.options().max_repair_steps,
                                           is_past_max_errors() ? steps_past_max_errors : SIZE_MAX);
    const bool makes_progress = errors_at_offset_ <= max_errors_at_offset;
    if (makes_progress) {
        if (auto repair =
                search_repair(trials, start, context_.text(inner_.last_token()), max_steps))
            return repair;
    }
    if (const Trials::Next& next = trials.next(start);
        next.can_remove && (is_past_max_errors() || !makes_progress)) {
        return FoundRepair{{{RepairStep::Kind::remove, next.token}}, true};
    }
    return skip_ahead(trials, start);
}

// Conflicts that were settled by default, or a line break where `%sameline` forbids one, can leave
// a stack from which no input is accepted. The parse then gives up its last symbol. Returns false
// if there is none.
bool Repair::pop_symbol() {
    if (!inner_.keep_one_stack() || driver_.slots().empty()) return false;
    const Slot& symbol = *driver_.slots().top();
    writer_.remove_parsed({symbol.begin, symbol.end});
    driver_.pop();
    driver_.forget_last_shift();
    return true;
}

// --- Reporting

void Repair::report_error() {
    ++errors_repaired_;
    const Span previous = inner_.last_token();
    // The token is lexed again only to be named. Its own errors have been reported.
    cursor_.peek();
    const TokenMatch found = cursor_.peeked();
    follows_other_error_ = true;
    if (const auto unclosed = report_unclosed_state(found)) {
        diagnostic_ = unclosed;
    } else if (cursor_.is_illegal() || failure_offset_ == error_offset_ ||
               follows_lexical_error(context_, previous, found)) {
        diagnostic_ = diagnostic_before(context_, found.begin);
    } else {
        follows_other_error_ = false;
        diagnostic_.reset();
        if (!context_.has_too_many_errors() && errors_.report(found, inner_) != nullptr)
            diagnostic_ = context_.diagnostics().size() - 1;
    }
    cursor_.put_back();
    writer_.start(diagnostic_, previous);
}

// Where a line or the input ends in a pushed state that cannot hold it, the error is at the text
// that pushed the state. Returns the index of that diagnostic.
std::optional<std::size_t> Repair::report_unclosed_state(const TokenMatch& found) {
    const StateStack::Saved states =
        cursor_.unclosed_state().value_or(cursor_.position().lexer.states);
    const std::string_view rest = context_.text().substr(found.begin);
    const bool ends_line =
        cursor_.is_illegal() && (rest.starts_with('\n') || rest.starts_with("\r\n"));
    if (!states.is_pushed() || !(ends_line || cursor_.unclosed_state()) ||
        context_.has_too_many_errors()) {
        return std::nullopt;
    }
    std::vector<Diagnostic>& errors = context_.diagnostics();
    if (ends_line && !errors.empty() && errors.back().code == "illegal" &&
        errors.back().span.begin == found.begin) {
        errors.pop_back();
    }
    // An earlier error on this line probably comes from the same unbalanced quote.
    const bool is_explained =
        !errors.empty() && (ends_line ? errors.back().line == context_.position(found.begin).line
                                      : context_.is_suppressed(found.begin));
    if (!is_explained) {
        const Diagnostic* added = context_.report(
            states.opener, "unclosed",
            compose("this is never closed: the {} ends in the lexer state '{}'",
                    ends_line ? "line" : "input", context_.lexicon().states[states.current].name),
            ends_line ? ParseContext::Cause::wrong_text : ParseContext::Cause::early_end);
        if (added == nullptr) return diagnostic_before(context_, found.begin);
    }
    context_.suppress_errors_until(found.begin);
    return errors.size() - 1;
}

void Repair::report_repair(const FoundRepair& repair) {
    if (!diagnostic_) return;
    const std::string description = describe(repair);
    if (description.empty()) return;
    Diagnostic& error = context_.diagnostics()[*diagnostic_];
    if (follows_other_error_) {
        add_repair_note(error, description);
    } else {
        error.message += "; " + description;
    }
}

// For example "inserted ')' ';' and deleted 'x'". An edit that is not at the error says where it
// is.
std::string Repair::describe(const FoundRepair& repair) {
    using Kind = RepairStep::Kind;
    const auto name_of = [&](const RepairStep& step) {
        if (step.kind == Kind::insert) {
            const Insertion& insertion = *step.insertion;
            return insertion.terminal ? errors_.shown(*insertion.terminal)
                                      : short_repr(insertion.text);
        }
        return step.token.begin == step.token.end ? errors_.shown(terminal_of(step.token))
                                                  : short_repr(context_.text(step.token.span()));
    };
    std::vector<std::string> phrases;
    bool has_moved = false;
    for (auto step = repair.steps.begin(); step != repair.steps.end();) {
        const RepairStep& first = *step;
        std::string names;
        std::size_t count = 0;
        for (; step != repair.steps.end() && step->kind == first.kind; ++step) {
            const bool is_edit = first.kind == Kind::insert || first.kind == Kind::remove;
            if (is_edit && ++count <= max_edits_named) names += ' ' + name_of(*step);
        }
        has_moved = has_moved || first.kind == Kind::read;
        if (count == 0) continue;
        const char* verb = first.kind == Kind::insert ? "inserted"
                           : repair.skips             ? "skipped"
                                                      : "deleted";
        std::string phrase =
            count > max_edits_named ? compose("{} {} tokens", verb, count) : verb + names;
        if (std::exchange(has_moved, false)) {
            const Position place = context_.position(first.token.begin);
            phrase.insert(0, compose("at {}:{} ", place.line, place.column));
        }
        phrases.push_back(std::move(phrase));
    }
    return join_words(phrases, "and");
}

}  // namespace plyx::detail
