#include "runtime/glr/stack_scheduler.hpp"

#include <algorithm>
#include <iterator>
#include <tuple>
#include <utility>

namespace plyx::detail {
namespace {

// While this exists, the lexer reports nothing and keeps the results of its callbacks for later.
class Speculation {
public:
    explicit Speculation(ParseContext& context) : context_(context) {
        context_.is_speculating = true;
    }
    Speculation(const Speculation&) = delete;
    Speculation& operator=(const Speculation&) = delete;
    ~Speculation() { context_.is_speculating = false; }

private:
    ParseContext& context_;
};

bool is_same_token(const TokenMatch& one, const TokenMatch& other) {
    return one.outcome == other.outcome && one.begin == other.begin && one.end == other.end;
}

}  // namespace

bool StackScheduler::read_token(std::size_t offset) {
    read_from_ = offset;
    RewindableSource* const source =
        driver_.context().lexicon().contextual ? driver_.source().rewindable() : nullptr;
    if (source == nullptr || driver_.has_lookahead()) return driver_.read_token();

    if (!stacks_.heads().empty()) {
        LexerCheckpoint start;
        source->save(start);
        // One match can make several tokens, and then there is no choice until all are read.
        if (!start.pending.empty()) return driver_.read_token();
        // The driver may have scanned the last token itself, which the lexer does not know.
        start.offset = std::max(start.offset, offset);
        if (!add_groups(*source, start)) return false;
    }
    return read_for_next_group(*source);
}

void StackScheduler::finish() {
    // Repair has checkpoints of its own.
    if (!driver_.context().lexicon().contextual || driver_.context().options().repair) return;
    if (RewindableSource* source = driver_.source().rewindable()) source->forget_checkpoints();
}

std::vector<StackId*> StackScheduler::waiting_heads() {
    std::vector<StackId*> heads;
    for (Group& group : waiting_) {
        for (StackId& head : group.heads) heads.push_back(&head);
    }
    return heads;
}

// Divides the heads into groups by their next token, and adds those to `waiting_`. If a stream
// lacks the text for that, it changes nothing and returns false.
bool StackScheduler::add_groups(RewindableSource& source, const LexerCheckpoint& start) {
    std::vector<Group> groups;
    std::vector<StackId> heads(stacks_.heads().begin(), stacks_.heads().end());
    while (!heads.empty()) {
        Group group{std::exchange(heads, {}), start, read_from_};
        if (!peek(source, group)) {
            stacks_.set_heads(groups.empty() ? group.heads : groups.front().heads);
            source.restore(start);
            return false;
        }
        // The lexer repeats its choice if it has nothing else for these stacks.
        const auto has_this_token = [&](const Group& earlier) {
            return is_same_token(earlier.token, group.token);
        };
        if (std::ranges::any_of(groups, has_this_token)) break;
        if (was_asked_) heads = stacks_.stacks_that_refuse(lookahead_of(group));
        groups.push_back(std::move(group));
    }
    std::ranges::move(groups, std::back_inserter(waiting_));
    return true;
}

// Finds the group's next token without any effect. False if a stream lacks the text.
bool StackScheduler::peek(RewindableSource& source, Group& group) {
    ParseContext& context = driver_.context();
    const Speculation speculation(context);
    const std::size_t errors_before = context.speculative_errors;
    stacks_.set_heads(group.heads);
    source.restore(group.before);
    was_asked_ = false;
    FastPath unused;
    // For the sake of repair, a source may also give the text that it skips.
    do {
        group.token = {TokenMatch::undecided, group.token.end, group.token.end};
        if (!source.next(group.token, unused)) return false;
    } while (group.token.outcome == TokenMatch::dropped ||
             group.token.outcome == error_terminal.index);
    source.save(group.after);
    const bool leaves_state_open =
        group.token.outcome == end_terminal.index && group.after.states.is_pushed();
    group.has_lexical_error = context.speculative_errors != errors_before || leaves_state_open;
    return true;
}

bool StackScheduler::can_go_on(const Group& group) {
    stacks_.set_heads(group.heads);
    return !group.has_lexical_error && stacks_.can_take(lookahead_of(group));
}

// A group that meets an error dies silently, unless it is the last. So an error is reported at the
// furthest token that any stack has come to.
bool StackScheduler::read_for_next_group(RewindableSource& source) {
    // At one offset, empty tokens go first and `$end` last. Other ties go to the lexer's later
    // choice, so that its first choice lives longest and is the one that an error names.
    const auto order = [](const Group& group) {
        return std::tuple(group.token.begin, group.token.outcome == end_terminal.index,
                          group.token.begin != group.token.end);
    };
    for (;;) {
        budget_.spend(waiting_.size());
        const auto first = std::ranges::min_element(waiting_.rbegin(), waiting_.rend(), {}, order);
        Group group = std::move(*first);
        waiting_.erase(std::next(first).base());

        std::vector<StackId> heads = group.heads;
        std::erase_if(waiting_, [&](const Group& other) {
            // Nothing is lexed after `$end`, so there the lexer's state no longer matters.
            const bool merges =
                is_same_token(other.token, group.token) &&
                lookahead_of(other) == lookahead_of(group) &&
                other.has_lexical_error == group.has_lexical_error &&
                (other.after == group.after || group.token.outcome == end_terminal.index);
            if (merges) heads.insert(heads.end(), other.heads.begin(), other.heads.end());
            return merges;
        });
        std::swap(heads, group.heads);
        if (!waiting_.empty() && !can_go_on(group)) continue;

        // The lexer must get the answers that it got before, to make the same token again.
        stacks_.set_heads(heads);
        source.restore(group.before);
        read_from_ = group.shifted_until;
        if (waiting_.empty()) source.forget_history();
        // Another group may have been through the blanks and comments before this token.
        std::vector<ParseContext::Trivia>& trivia = driver_.context().trivia;
        while (!trivia.empty() && trivia.back().span.end > group.before.offset) trivia.pop_back();
        const bool has_token = driver_.read_token();
        stacks_.set_heads(group.heads);
        return has_token;
    }
}

}  // namespace plyx::detail
