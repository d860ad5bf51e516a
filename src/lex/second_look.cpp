// What a repair needs of a tokenizer: to go back, to tell what else a token could have been, and to
// get past illegal text.
#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include "lex/tokenizer.hpp"
#include "text/utf8.hpp"

namespace plyx::detail {
namespace {

struct AllButFound final : TokenReader {
    bool can_take(TerminalId terminal) override {
        return std::ranges::find(found, terminal.index) == found.end();
    }

    std::vector<std::uint32_t> found;
};

// A trial may end in an exception, when its steps run out.
class RestoredStates {
public:
    explicit RestoredStates(StateStack& states) : states_(states), before_(states.snapshot()) {}
    RestoredStates(const RestoredStates&) = delete;
    RestoredStates& operator=(const RestoredStates&) = delete;
    ~RestoredStates() { states_.restore(before_); }

private:
    StateStack& states_;
    StateStack::Snapshot before_;
};

}  // namespace

struct Tokenizer::Bookmark {
    Run::Bookmark run;
    std::size_t offset;
    StateStack::Snapshot states;
    std::optional<Indenter> indenter;
    IllegalText illegal;
    bool at_end;
    bool has_end_rules_left;
};

void Tokenizer::bookmark(std::size_t offset) {
    bookmark_.reset();
    has_called_back_ = false;
    if (!made_.empty()) return;
    bookmark_ = std::make_shared<Bookmark>(Bookmark{run_.bookmark(), is_lent_ ? offset : offset_,
                                                    states_.snapshot(), indenter_, *illegal_,
                                                    at_end_, has_end_rules_left_});
}

void Tokenizer::rewind() {
    run_.go_back(bookmark_->run);
    offset_ = bookmark_->offset;
    states_.restore(bookmark_->states);
    if (indenter_) indenter_.emplace(*bookmark_->indenter);
    illegal_.emplace(bookmark_->illegal);
    at_end_ = bookmark_->at_end;
    has_end_rules_left_ = bookmark_->has_end_rules_left;
    made_ = {};
    is_lent_ = false;
    checked_at_.reset();
}

std::vector<std::uint32_t> Tokenizer::readings(const Hit& token) {
    if (!choice_ || token.begin == token.end) return {};
    const Outcomes& outcomes = matcher_.outcomes;
    const Hit winner = walk_.match(matched_in_, token.begin);
    AllButFound reader;
    RivalChoice choice(matcher_, walk_, reader);
    for (std::uint32_t reading = Hit::none; reading != Hit::dropped;) {
        const Hit chosen = choice.choose(matched_in_, winner);
        const Special* special = outcomes.rule_of(chosen.outcome);
        if (chosen.end != token.end) break;
        if (special != nullptr && matcher_.lexicon.rules[special->rule].acts()) break;
        const std::optional<TerminalId> terminal = outcomes.terminal_of(chosen.outcome);
        if (terminal ? !reader.can_take(*terminal) : chosen.outcome != Hit::dropped && !special)
            break;
        reading = reader.found.emplace_back(terminal ? terminal->index : Hit::dropped);
    }
    const bool has_choice = reader.found.size() > 1 && !reader.can_take(terminal_of(token));
    return has_choice ? reader.found : std::vector<std::uint32_t>();
}

bool Tokenizer::can_splice() const {
    const Lexicon& lexicon = matcher_.lexicon;
    const auto has_handler = [](const LexerState& state) {
        return state.error_handler || state.eof_handler;
    };
    return lexicon.states.size() > 1 && !indenter_ && !at_end_ &&
           std::ranges::none_of(lexicon.rules, &TokenRule::has_callback) &&
           std::ranges::none_of(lexicon.states, has_handler);
}

void Tokenizer::try_splice(const Splice& change, TokenTaker& parser) {
    const RestoredStates restored(states_);
    const Outcomes& outcomes = matcher_.outcomes;
    states_.splice(change, run_);
    RivalChoice choice(matcher_, walk_, parser);
    const std::size_t end = run_.text().size();
    for (std::size_t offset = change.replaced.end; offset < end;) {
        Hit found = walk_.match(states_.current(), offset);
        if (choice_) found = choice.choose(states_.current(), found);
        offset = found.end;
        if (const Special* special = outcomes.rule_of(found.outcome)) {
            for (const StateChange step : matcher_.lexicon.rules[special->rule].changes) {
                if (step.kind == StateChange::Kind::pop && !states_.is_pushed()) return;
                states_.apply(step, found.span(), run_);
            }
        } else if (found.outcome != Hit::dropped && !outcomes.is_terminal(found.outcome)) {
            return;
        }
        const std::optional<TerminalId> terminal = outcomes.terminal_of(found.outcome);
        if (terminal && !parser.take(hit_of(*terminal, found.span()))) return;
    }
    const std::optional<EndRule>& rule = matcher_.lexicon.states[states_.current()].end_rule;
    if (rule && rule->inserted) parser.take(hit_of(*rule->inserted, {end, end}));
    parser.take(hit_of(end_terminal, {end, end}));
}

void Tokenizer::splice(const Splice& change) {
    states_.splice(change, run_);
    while (!run_.trivia.empty() && run_.trivia.back().span.begin >= change.replaced.end) {
        run_.trivia.pop_back();
    }
    offset_ = change.replaced.end;
    is_lent_ = false;
    checked_at_.reset();
}

// A pushed state that cannot hold a line break, such as a string's, was meant to end before it.
bool Tokenizer::closes_state(std::size_t offset) {
    const std::string_view rest = run_.text().substr(offset);
    const bool ends_line = rest.starts_with('\n') || rest.starts_with("\r\n");
    if (!ends_line || !states_.is_pushed() || code_.on_error[matched_in_]) return false;
    if (const auto closer = find_closer())
        made_.push({closer->index | Hit::invented, offset, offset});
    const Span opener = states_.opener();
    states_.close_at_line_end(offset, run_);
    if (indenter_ && states_.current() == initial_lexer_state) indenter_->take_back(opener);
    offset_ = offset;
    return true;
}

// A terminal that pops the present state: one that the reader can take, if there is any.
std::optional<TerminalId> Tokenizer::find_closer() {
    if (reader_ == nullptr) return std::nullopt;
    std::optional<TerminalId> closer;
    for (const TokenRuleId id : matcher_.lexicon.states[states_.current()].rules) {
        const TokenRule& rule = matcher_.lexicon.rules[id];
        const bool pops =
            rule.changes.size() == 1 && rule.changes[0].kind == StateChange::Kind::pop;
        if (pops && rule.terminal && (!closer || !expects(*closer))) closer = rule.terminal;
    }
    return closer;
}

void Tokenizer::note_error() {
    if (indenter_) indenter_->line.has_error = true;
}

// A bracket that is never closed would join all the lines after it. Only an error, at this token or
// earlier in the line, is taken as a sign of that, so a correct text never changes.
bool Tokenizer::follows_unclosed_bracket(const Hit& token) {
    const TerminalId terminal = terminal_of(token);
    const TerminalId newline = matcher_.lexicon.indent->newline;
    if (terminal == newline || terminal == end_terminal || !made_.empty()) return false;
    // The line break would get this token's value.
    if (run_.token_value().type() != nullptr && code_.values[newline].type != nullptr) return false;
    if (expects(terminal)) return indenter_->line.has_error && expects(newline);
    return expects(newline) ||
           (token.begin < trusted_until_ && indenter_->looks_like_line_start(token));
}

// The newest error is about this text, or about the unclosed token in which it lies.
void Tokenizer::add_deletion(Span illegal) {
    if (run_.has_too_many_errors() || run_.diagnostics().empty()) return;
    std::vector<Edit>& edits = run_.diagnostics().back().edits;
    if (!edits.empty() && edits.back().span.end > illegal.begin) return;
    if (edits.empty() || edits.back().span.end != illegal.begin) edits.push_back({illegal, ""});
    Edit& edit = edits.back();
    edit.span.end = illegal.end;
    const std::string_view text = run_.text();
    const bool parts_words = edit.span.begin > 0 && is_word_byte(text[edit.span.begin - 1]) &&
                             illegal.end < text.size() && is_word_byte(text[illegal.end]);
    edit.text = parts_words ? " " : "";
}

}  // namespace plyx::detail
