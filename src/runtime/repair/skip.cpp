// The repair of last resort. The ending is the shortest sequence of terminals that would finish the
// parse, by closing the open rules from the innermost. Parsing resumes at the first token that fits
// after some prefix of that ending.
//
// In `f(g(1 ? ? ? ; x = 2;` the ending is `) ) ;`. No part of it lets a `?` come, so those are
// skipped. The `;` fits after `) )`, and so these two are inserted.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "runtime/repair/ending.hpp"
#include "runtime/repair/search.hpp"

namespace plyx::detail {
namespace {

constexpr std::size_t tokens_to_confirm = 3;
// Each skipped token is tried after this many parts of the ending at most.
constexpr std::size_t max_closing_tokens = 32;

using Steps = std::vector<RepairStep>;

// Whether parsing can resume here, because the next few tokens can be shifted. Shifting a token
// that cannot be deleted, such as a DEDENT, is enough by itself.
bool fits(Trials& trials, Trial at) {
    for (std::size_t count = 0; count < tokens_to_confirm && !trials.accepts(at);) {
        const bool is_before_end = trials.next(at).token.begin < trials.context().text().size();
        const bool is_forced = is_before_end && !trials.next(at).can_remove;
        const std::optional<Trial> next = trials.read(at);
        if (!next) return count > 0 && trials.next(at).is_illegal();
        if (is_forced) return true;
        at = *next;
        if (is_before_end) ++count;
    }
    return true;
}

// The dropped match that leaves the lexer's pushed state, such as the end of a comment.
const Insertion* dropped_closer(const Trials::Next& next) {
    const auto closer = std::ranges::find_if(next.insertions, [](const Insertion& insertion) {
        return !insertion.terminal && insertion.changes.front().kind == StateChange::Kind::pop;
    });
    return closer == next.insertions.end() ? nullptr : &*closer;
}

// Inserts the ending's terminals, up to the first that no edit of the text could produce. Returns
// the trial after each insertion, preceded by `at` itself.
std::vector<Trial> close(Trials& trials, Trial at, std::span<const TerminalId> ending,
                         Steps& steps) {
    std::vector<Trial> closed{at};
    for (;;) {
        const Trials::Next& next = trials.next(at);
        const Insertion* insertion = ending.empty() ? nullptr : &next.insertions[ending[0].index];
        std::optional<Trial> after = insertion ? trials.insert(at, *insertion) : std::nullopt;
        if (after) {
            ending = ending.subspan(1);
        } else if (insertion = dropped_closer(next); insertion != nullptr) {
            after = trials.insert(at, *insertion);
        }
        if (!after) return closed;
        steps.push_back({RepairStep::Kind::insert, next.token, insertion});
        closed.push_back(at = *after);
    }
}

// Deletes up to `count` tokens, and adds those steps. Returns the trial after them.
Trial skip(Trials& trials, Trial at, std::size_t count, Steps& steps) {
    for (; count > 0 && trials.next(at).can_remove; --count) {
        steps.push_back({RepairStep::Kind::remove, trials.next(at).token});
        at = trials.force_remove(at);
    }
    return at;
}

// Inserts the shortest prefix of the ending after which the input fits, and deletes nothing.
// Returns false if there is none.
bool close_until_it_fits(Trials& trials, Trial at, std::span<const TerminalId> ending,
                         Steps& steps) {
    Steps closing;
    const std::vector<Trial> closed = close(trials, at, ending, closing);
    for (std::size_t count = 0; count < closed.size(); ++count) {
        if (!fits(trials, closed[count])) continue;
        steps.insert(steps.end(), closing.begin(), closing.begin() + std::ptrdiff_t(count));
        return true;
    }
    return false;
}

}  // namespace

std::optional<FoundRepair> skip_ahead(Trials& trials, Trial start) {
    const auto ending = find_ending(trials.context(), trials.simulator(), start.stack);
    if (!ending) return std::nullopt;
    FoundRepair repair{.skips = true};
    Steps& steps = repair.steps;
    if (close_until_it_fits(trials, start, *ending, steps) && !steps.empty()) return repair;

    // Each prefix of the ending can leave the lexer in another state, so each has its own trial
    // that skips tokens.
    const auto first_part = std::span(*ending).first(std::min(ending->size(), max_closing_tokens));
    const std::vector<Trial> closed = close(trials, start, first_part, steps);
    std::vector<std::optional<Trial>> skipping(closed.begin(), closed.end());
    for (std::size_t skipped = 1; skipping.front(); ++skipped) {
        for (std::size_t count = 0; count < skipping.size(); ++count) {
            std::optional<Trial>& at = skipping[count];
            if (at) at = trials.remove(*at);
            if (!at || !fits(trials, *at)) continue;
            steps.resize(count);
            skip(trials, closed[count], skipped, steps);
            return repair;
        }
    }

    steps.clear();
    Trial at = skip(trials, start, SIZE_MAX, steps);
    if (close_until_it_fits(trials, at, *ending, steps) && !steps.empty()) return repair;
    // No known edit of the text completes the parse. So delete the rest of the input, and give the
    // parser the ending without asking whether the lexer could produce it.
    for (; !trials.next(at).is_end(); at = trials.force_remove(at)) {
        steps.push_back({RepairStep::Kind::remove, trials.next(at).token});
    }
    // The ending may start with a terminal that `%sameline` forbids here.
    if (!ending->empty() && !trials.shift_inserted(at, ending->front())) return std::nullopt;
    const Trials::Next& end = trials.next(at);
    for (const TerminalId terminal : *ending) {
        steps.push_back({RepairStep::Kind::insert, end.token, &end.insertions[terminal.index]});
    }
    steps.push_back({RepairStep::Kind::finish, end.token});
    return repair;
}

}  // namespace plyx::detail
