// How the lexer's states follow a repair of the input.
#include <algorithm>
#include <span>
#include <vector>

#include "lex/state_stack.hpp"
#include "text/compose.hpp"

namespace plyx::detail {
namespace {

// Enough for the tokens that a repair looks back over.
constexpr std::ptrdiff_t changes_kept = 64;

// Those of the first rule of the state that makes the terminal.
std::span<const StateChange> changes_for(const Lexicon& lexicon, LexerStateId state,
                                         TerminalId terminal) {
    for (const TokenRuleId rule : lexicon.states[state].rules) {
        if (lexicon.rules[rule].terminal == terminal) return lexicon.rules[rule].changes;
    }
    return {};
}

}  // namespace

void StateStack::note(StateChange change, Span place) {
    if (std::ssize(recent_) == 2 * changes_kept) {
        recent_.erase(recent_.begin(), recent_.begin() + changes_kept);
    }
    recent_.push_back({change, place, current_, top_});
}

void StateStack::restore(const Snapshot& earlier) {
    current_ = earlier.current;
    top_ = earlier.top;
    pushed_.resize(earlier.pushes);
    changes_ = earlier.changes;
    recent_ = earlier.recent;
}

void StateStack::close_at_line_end(std::size_t offset, Run& run) {
    // One quote too few or too many has caused any earlier error of the line too.
    if (run.diagnostics().empty() || run.diagnostics().back().line < run.position(offset).line) {
        run.report(opener(), "unclosed",
                   compose("this is never closed: the line ends in the lexer state '{}'",
                           run.lexicon().states[current_].name));
    }
    run.excuse_until(offset);
    apply({StateChange::Kind::pop}, {offset, offset}, run);
}

// Returns the changes that it has undone, the last first.
std::vector<StateStack::Note> StateStack::undo_from(std::size_t offset) {
    std::vector<Note> undone;
    for (; !recent_.empty() && recent_.back().place.begin >= offset; recent_.pop_back()) {
        const Note& last = undone.emplace_back(recent_.back());
        current_ = last.state;
        top_ = last.top;
    }
    return undone;
}

void StateStack::splice(const Splice& change, Run& run) {
    undo_from(change.replaced.begin);
    if (!change.inserted) return;
    const std::size_t offset = change.replaced.begin;
    const Amendment invented{{change.inserted->index | Hit::invented, offset, offset}};
    amend({&invented, 1}, run);
}

void StateStack::amend(std::span<const Amendment> tokens, Run& run) {
    std::vector<Note> undone = undo_from(tokens.front().token.begin);
    const auto redo = [&](StateChange change, Span place) {
        if (change.kind != StateChange::Kind::pop || is_pushed()) apply(change, place, run);
    };
    // A change holds only in the state in which it was made. False if one has not.
    const auto redo_before = [&](std::size_t offset, bool is_deleted) {
        bool all_hold = true;
        for (; !undone.empty() && undone.back().place.begin < offset; undone.pop_back()) {
            all_hold = all_hold && undone.back().state == current_;
            if (all_hold && !is_deleted) redo(undone.back().change, undone.back().place);
        }
        return all_hold;
    };
    for (const auto& [token, is_deleted] : tokens) {
        redo_before(token.begin, false);
        // The end of the line need not leave a state that an invented token has left.
        if (is_deleted && is_missing_closer(token) && !undone.empty() &&
            depth() < depth_at(undone.back().top)) {
            undone.pop_back();
        }
        const std::size_t changes = changes_;
        const bool is_invented = (token.outcome & Hit::invented) != 0;
        const bool is_as_before = !is_invented && redo_before(token.end, is_deleted);
        if (is_as_before || is_deleted || changes_ != changes) continue;
        for (const StateChange change : changes_for(run.lexicon(), current_, terminal_of(token))) {
            redo(change, token.span());
        }
        // With no notes, the next repair cannot undo this one, even at the same offset.
        if (is_invented) recent_.clear();
    }
    redo_before(run.text().size() + 1, false);
}

}  // namespace plyx::detail
