#include "runtime/repair/token_cursor.hpp"

#include <algorithm>

namespace plyx::detail {
namespace {

bool only_rules_switch_states(const Vocabulary& vocabulary) {
    const Lexicon& lexicon = vocabulary.lexicon();
    // A state that no rule enters can only be meant for a callback or an action.
    std::vector<bool> is_entered(lexicon.states.size());
    is_entered[initial_lexer_state.index] = true;
    for (const TokenRule& rule : lexicon.rules) {
        for (const StateChange change : rule.changes) is_entered[change.state.index] = true;
    }
    return !vocabulary.env.has_lexer_feedback && std::ranges::count(is_entered, false) == 0;
}

}  // namespace

TokenCursor::TokenCursor(ParseContext& context, const Matcher& matcher, RewindableSource& source,
                         Extent extent)
    : context_(context),
      matcher_(matcher),
      source_(source),
      extent_(extent),
      knows_states_(matcher.lexicon.states.size() == 1 ||
                    only_rules_switch_states(context.vocabulary())) {
    source.show_skipped_text();
}

const InsertionTable& TokenCursor::insertions(LexerStateId state) {
    if (insertions_.empty()) insertions_ = decltype(insertions_)(matcher_.lexicon.states.size());
    if (!insertions_[state]) insertions_[state].emplace(matcher_, context_.grammar(), state);
    return *insertions_[state];
}

LexerStateId TokenCursor::state() {
    source_.save(scratch_);
    return scratch_.states.current;
}

bool TokenCursor::is(TerminalId IndentTerminals::*kind, std::optional<TerminalId> terminal) const {
    return before_.lexer.indenter && terminal == (*matcher_.lexicon.indent).*kind;
}

void TokenCursor::save(Position& to) {
    source_.save(to.lexer);
    to.blocks = blocks_;
    to.last = last_;
    to.unwritten = unwritten_;
}

void TokenCursor::go_to(const Position& position) {
    source_.restore(position.lexer);
    blocks_ = position.blocks;
    last_ = position.last;
    unwritten_ = position.unwritten;
}

bool TokenCursor::peek() {
    source_.save(scratch_);
    TokenMatch token{TokenMatch::undecided, scratch_.offset, scratch_.offset};
    FastPath unused;
    return peek(token, unused);
}

bool TokenCursor::peek(TokenMatch& token, FastPath& fast_path) {
    for (;; token = {TokenMatch::undecided, token.end, token.end}) {
        save(before_);
        if (!context_.is_speculating) source_.forget_history();
        trivia_before_ = context_.trivia.size();
        if (!source_.next(token, fast_path)) return false;
        if (put_back_value_.type() != nullptr) return_value();
        peeked_ = token;
        if (token.outcome == TokenMatch::dropped) continue;
        unclosed_.reset();
        if (token.begin == context_.text().size()) find_unclosed_state();
        if (blocks_.empty() || blocks_.back() == Block::written) return true;

        if (closes_invented_block()) {
            step_back(false);
            fast_path.turn_off();
            const std::size_t offset = std::min(before_.lexer.offset, token.begin);
            token = peeked_ = {matcher_.lexicon.indent->dedent.index | TokenMatch::invented, offset,
                               offset};
            return true;
        }
        if (blocks_.back() != Block::flattened || !is(&IndentTerminals::dedent, terminal_of(token)))
            return true;
        blocks_.pop_back();
    }
}

void TokenCursor::find_unclosed_state() {
    source_.save(scratch_);
    const StateStack::Saved& states = scratch_.states;
    if (states.is_pushed() && (is_at_end() || !matcher_.lexicon.states[states.current].end_rule))
        unclosed_ = states;
}

StateStack::Saved TokenCursor::states_for_insertion() {
    if (unwritten_.terminals.empty() || before_.lexer.fed_tokens) return before_.lexer.states;
    LexerCheckpoint present;
    source_.save(present);
    scratch_ = present;
    scratch_.states = unwritten_.states_before;
    source_.restore(scratch_);
    FastPath unused;
    for (const TerminalId terminal : unwritten_.terminals) {
        for (const StateChange change : insertions(state()).of(terminal).changes) {
            source_.change_state(change, {present.offset, present.offset}, unused);
        }
    }
    source_.save(scratch_);
    source_.restore(present);
    return scratch_.states;
}

bool TokenCursor::closes_invented_block() const {
    return blocks_.back() == Block::invented &&
           (last_ == LastToken::line_end || last_ == LastToken::dedent) &&
           !is(&IndentTerminals::indent, terminal_of(peeked_));
}

void TokenCursor::return_value() {
    if (context_.is_speculating) return;
    source_.save(scratch_);
    const bool is_same =
        scratch_.offset == value_offset_ && scratch_.fed_tokens == value_fed_tokens_;
    if (is_same && context_.token_value().type() == nullptr)
        put_back_value_.take(context_.token_value());
}

// Puts the lexer back before the peeked token. With `keeps_gap`, the blanks and comments before the
// token stay read.
void TokenCursor::step_back(bool keeps_gap) {
    source_.save(scratch_);
    if (!context_.is_speculating && context_.token_value().type() != nullptr) {
        context_.token_value().take(put_back_value_);
        value_offset_ = scratch_.offset;
        value_fed_tokens_ = scratch_.fed_tokens;
    }
    if (!keeps_gap) {
        context_.trivia.resize(trivia_before_);
    } else if (before_.lexer.pending.empty() && (peeked_.outcome & TokenMatch::invented) == 0) {
        // INDENT and DEDENT have no text, so the gap ends at the token that has caused them.
        const std::size_t gap_end = peeked_.begin != peeked_.end
                                        ? peeked_.begin
                                        : scratch_.pending.first_text().value_or(scratch_.offset);
        before_.lexer.offset = std::max(before_.lexer.offset, gap_end);
        while (context_.trivia.size() > trivia_before_ && context_.trivia.back().span.end > gap_end)
            context_.trivia.pop_back();
    }
    // Illegal characters in a row have grown into one piece of trivia.
    if (is_illegal() && !context_.is_speculating && !context_.trivia.empty()) {
        Span& last = context_.trivia.back().span;
        last.end = std::min(last.end, peeked_.begin);
    }
    source_.restore(before_.lexer);
}

void TokenCursor::put_back() {
    step_back(false);
}

void TokenCursor::note(std::optional<TerminalId> terminal, Block opened) {
    if (!before_.lexer.indenter || !terminal) return;
    if (is(&IndentTerminals::indent, terminal)) {
        blocks_.push_back(opened);
        last_ = LastToken::indent;
    } else if (is(&IndentTerminals::dedent, terminal)) {
        if (!blocks_.empty()) blocks_.pop_back();
        last_ = LastToken::dedent;
    } else {
        last_ = is(&IndentTerminals::newline, terminal) ? LastToken::line_end : LastToken::other;
    }
}

void TokenCursor::read() {
    const TerminalId terminal = terminal_of(peeked_);
    note(terminal, Block::written);
    if (peeked_.begin < context_.text().size() || is(&IndentTerminals::dedent, terminal)) return;
    if (unwritten_.terminals.empty()) unwritten_.states_before = before_.lexer.states;
    unwritten_.terminals.push_back(terminal);
}

void TokenCursor::remove() {
    if (is(&IndentTerminals::indent, terminal_of(peeked_))) blocks_.push_back(Block::flattened);
    if (is(&IndentTerminals::dedent, terminal_of(peeked_)) && !blocks_.empty()) blocks_.pop_back();
    if (peeked_.begin == peeked_.end) return;
    if (!is_illegal()) context_.note_lost_token(peeked_);
    source_.save(scratch_);
    // The effects of a match that has made several tokens cannot be told apart, so they stay.
    if (!before_.lexer.pending.empty() || !scratch_.pending.empty()) return;
    scratch_.states = before_.lexer.states;
    scratch_.indenter = before_.lexer.indenter;
    scratch_.previous = before_.lexer.previous;
    source_.restore(scratch_);
}

// A new token usually follows the one before it directly. A line's first token must come after the
// line's indentation, though, and what ends a string or a comment must come after its content.
std::size_t TokenCursor::insert(const Insertion& insertion) {
    LexerCheckpoint& lexer = before_.lexer;
    lexer.states = states_for_insertion();
    if (insertion.terminal) unwritten_ = {};
    const bool leaves_state =
        !insertion.changes.empty() && lexer.states.current != initial_lexer_state;
    step_back(starts_line() || leaves_state || !insertion.terminal);
    const bool stands_at_peeked = lexer.fed_tokens || !lexer.pending.empty();
    const std::size_t offset =
        stands_at_peeked ? std::min(lexer.offset, peeked_.begin) : lexer.offset;
    note(insertion.terminal, Block::invented);
    if (lexer.fed_tokens) return offset;

    const bool was_initial = lexer.states.current == initial_lexer_state;
    FastPath unused;
    for (const StateChange change : insertion.changes) {
        source_.change_state(change, {offset, offset}, unused);
    }
    source_.save(scratch_);
    unwritten_.states_before = unwritten_.terminals.empty() ? StateStack::Saved() : scratch_.states;
    if (!insertion.terminal) return offset;
    // The text now ends later, so `%eof` applies again.
    scratch_.has_end_rules_left = true;
    if (!matcher_.lexicon.kept_after.empty() && scratch_.pending.empty())
        scratch_.previous = *insertion.terminal;
    if (scratch_.indenter && last_ != LastToken::indent && last_ != LastToken::dedent) {
        scratch_.indenter->assume(*insertion.terminal,
                                  was_initial || scratch_.states.current == initial_lexer_state);
    }
    source_.restore(scratch_);
    return offset;
}

bool TokenCursor::can_read() const {
    if (is_at_end()) return extent_ == Extent::prefix || !unclosed_;
    const TerminalId terminal = terminal_of(peeked_);
    if (is(&IndentTerminals::indent, terminal)) return last_ == LastToken::line_end;
    return !is_illegal();
}

// Deleting text cannot remove a DEDENT alone, nor a token that the end of the input makes.
bool TokenCursor::can_remove() const {
    return peeked_.begin < context_.text().size() && !is_at_end() &&
           !is(&IndentTerminals::dedent, terminal_of(peeked_));
}

bool TokenCursor::can_insert(const Insertion& insertion) {
    const LexerCheckpoint& lexer = before_.lexer;
    const std::optional<TerminalId> terminal = insertion.terminal;
    if (terminal && *terminal <= error_terminal) return false;
    if (lexer.fed_tokens) return terminal.has_value();
    if (is(&IndentTerminals::dedent, terminal)) return false;
    if (is(&IndentTerminals::indent, terminal)) return last_ == LastToken::line_end;
    if (terminal && lexer.indenter && lexer.indenter->drops(*terminal)) return false;
    if (terminal && matcher_.lexicon.drops(*terminal, lexer.previous)) return false;
    const bool pops =
        !insertion.changes.empty() && insertion.changes[0].kind == StateChange::Kind::pop;
    return (!pops || states_for_insertion().is_pushed()) &&
           !(insertion.is_foreign && knows_states_);
}

}  // namespace plyx::detail
