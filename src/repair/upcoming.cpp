#include "repair/upcoming.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace plyx::detail {
namespace {

// The lexer has dropped some text just before `token`, or a token that runs on past its start.
bool follows_lexical_error(Run& run, std::size_t previous_end, const Hit& token) {
    if (run.is_excused(previous_end)) return true;
    if (run.diagnostics().empty() || run.diagnostics().back().code == "syntax") return false;
    const std::size_t offset = run.diagnostics().back().span.begin;
    return previous_end <= offset && offset <= token.begin;
}

std::vector<bool> find_optional_terminals(const Matcher& matcher) {
    const auto acts = [&](TokenRuleId rule) { return matcher.lexicon.rules[rule].acts(); };
    std::vector<bool> is_optional(matcher.lexicon.terminal_count);
    for (const std::vector<TokenContest>& of_state : matcher.tables.contests) {
        for (const TokenContest& contest : of_state) {
            const auto is_dropped = [](std::optional<TerminalId> rival) { return !rival; };
            if (std::ranges::any_of(contest.rivals, is_dropped) &&
                std::ranges::none_of(contest.rules, acts)) {
                is_optional[contest.terminal.index] = true;
            }
        }
    }
    return is_optional;
}

// Makes a source choose again what it chose before.
struct SameChoice final : TokenReader {
    bool can_take(TerminalId terminal) override { return terminal == chosen; }

    TerminalId chosen;
};

}  // namespace

Upcoming::Upcoming(Run& run, const Matcher& matcher, TokenSource& source, const FromText* makers)
    : run_(run),
      matcher_(matcher),
      source_(source),
      makers_(makers),
      guesses_matter_(matcher.lexicon.contextual || matcher.lexicon.states.size() > 1 ||
                      matcher.lexicon.indent || run.vocabulary().env.steers_lexer) {
    source.serve(*this);
}

void Upcoming::fetch(Hit& token, TokenReader& guide) {
    guide_ = &guide;
    lease.text = run_.text().data();  // a stream's text arrives after the parse is made
    if (!source_.next(token, lease)) throw Starved();
    offset = token.end;
    if (Box& value = run_.token_value();
        value.type() != nullptr && makers_[terminal_of(token).index] != nullptr) {
        values.hold(token, value);
        token.outcome |= Hit::has_held_value;
    }
}

bool Upcoming::must_rescan(const Hit& token, TokenReader& guide) {
    guide_ = &guide;
    return source_.must_rescan(token);
}

UpcomingToken Upcoming::describe(const Hit& token, std::size_t previous_end) {
    const bool ends_open = token.outcome == end_terminal.index && source_.report_open_state();
    // The end of the input may have made other tokens first.
    for (std::size_t i = tokens_.size(); ends_open && i > 0; --i) {
        if (tokens_[i - 1].hit.begin == token.begin) tokens_[i - 1].is_excused = true;
    }
    return {token, ends_open || follows_lexical_error(run_, previous_end, token),
            source_.readings(token)};
}

void Upcoming::pull(TokenReader& guide) {
    const std::size_t previous_end = offset;
    Hit token{Hit::undecided, offset, offset};
    fetch(token, guide);
    tokens_.push_back(describe(token, previous_end));
    if (!is_guessing_ || !guesses_matter_ || source_.can_rewind()) return;
    has_fixed_guess_ = true;
    mark_source();
}

// A token that may be dropped stays in, for the repairs that want it.
bool Upcoming::can_take(TerminalId terminal) {
    return (is_guessing_ && is_optional_[terminal.index]) || guide_->can_take(terminal);
}

void Upcoming::push_front(UpcomingToken token) {
    tokens_.push_front(std::move(token));
    --first_;
}

void Upcoming::pop_front() {
    tokens_.pop_front();
    ++first_;
}

void Upcoming::start_guessing() {
    if (is_optional_.empty()) is_optional_ = find_optional_terminals(matcher_);
    is_guessing_ = true;
    has_fixed_guess_ = false;
    source_.note_error();
    if (guesses_matter_) mark_source();
}

void Upcoming::amend(std::span<const Amendment> tokens, std::size_t until) {
    if (end() != until) return;
    source_.amend(tokens);
    lease.revoke();
}

void Upcoming::splice(const Splice& change) {
    tokens_.clear();
    source_.splice(change);
    offset = change.replaced.end;
    lease.revoke();
}

void Upcoming::mark_source() {
    source_.bookmark(offset);
    marked_at_ = end();
    marked_offset_ = offset;
}

void Upcoming::stop_guessing(std::size_t index) {
    is_guessing_ = false;
    index = std::max(index, marked_at_);
    if (!guesses_matter_ || index >= end() || !source_.can_rewind()) return;

    source_.rewind();
    offset = marked_offset_;
    lease.revoke();
    tokens_.resize(index - first_);
    SameChoice same;
    for (std::size_t kept = marked_at_; kept < index; ++kept) {
        same.chosen = terminal_of((*this)[kept].hit);
        Hit token{Hit::undecided, offset, offset};
        fetch(token, same);
    }
    guide_ = nullptr;
}

}  // namespace plyx::detail
