// Where tokens switch the lexer's state, one quote or bracket more or less changes all the tokens
// after it. So here each change of one recent token is judged by lexing the text again.
#include <algorithm>
#include <cstdint>
#include <tuple>
#include <utility>
#include <vector>

#include "repair/edits.hpp"

namespace plyx::detail {
namespace {

// A change that gets this far needs no rival.
constexpr std::size_t tokens_to_win = 4'000;

struct Proposal {
    const Progress* at;
    SplicedRepair repair;
    // As in the search by cost: the fewest edits, the nearest, and then the least assuming.
    std::tuple<std::size_t, std::size_t, Oddness> rank;
};

std::vector<Proposal> propose(const Language& language, Recognizer& recognizer,
                              std::span<const Progress> recent, Span before) {
    const IdVector<TerminalId, Oddness> oddness_of = oddness_of_insertions(language);
    std::vector<Proposal> proposals;
    for (const Progress& at : recent) {
        const Span token = recognizer.token(at).hit.span();
        const Span gap{before.end, before.end};
        const std::size_t distance = recent.back().next - at.next;
        const TokenEdit deletion{at.next};
        proposals.push_back({&at, {{deletion}, {token}}, {1, distance, deletes}});
        for (const TerminalId terminal : oddness_of.ids()) {
            if (terminal <= error_terminal || !recognizer.can_take(at, terminal)) continue;
            const TokenEdit insertion{at.next, terminal};
            const Oddness oddness = oddness_of[terminal];
            proposals.push_back({&at, {{insertion}, {gap, terminal}}, {1, distance, oddness}});
            proposals.push_back(
                {&at, {{insertion, deletion}, {token, terminal}}, {2, distance, oddness}});
        }
        before = token;
    }
    std::ranges::stable_sort(proposals, {}, &Proposal::rank);
    return proposals;
}

class SpliceTrial final : public TokenTaker {
public:
    SpliceTrial(Recognizer& recognizer, const Proposal& proposal, std::size_t error)
        : recognizer_(recognizer), at_(*proposal.at), error_(error) {
        const GraphStack::Mark before = recognizer.stacks().mark();
        const Splice& splice = proposal.repair.splice;
        if (splice.inserted) recognizer.insert(at_, *splice.inserted);
        recognizer.tokens().source().try_splice(splice, *this);
        recognizer.stacks().roll_back(before);
    }

    bool has_won() const { return has_ended_ || past_error_ >= tokens_to_win; }
    // 0 if it has not got well past the error.
    std::size_t reach() const { return past_error_ > tokens_to_confirm ? reach_ : 0; }

    bool can_take(TerminalId terminal) override { return recognizer_.can_take(at_, terminal); }
    bool take(const Hit& token) override {
        if (!recognizer_.insert(at_, terminal_of(token))) return false;
        has_ended_ = terminal_of(token) == end_terminal;
        reach_ = token.end;
        if (token.begin >= error_) ++past_error_;
        return !has_won();
    }

private:
    Recognizer& recognizer_;
    Progress at_;
    std::size_t error_;
    std::size_t past_error_ = 0;
    std::size_t reach_ = 0;
    bool has_ended_ = false;
};

}  // namespace

std::optional<SplicedRepair> search_splice(const Language& language, Recognizer& recognizer,
                                           std::span<const Progress> recent, Span before,
                                           std::size_t max_steps) {
    const std::size_t error = recognizer.token(recent.back()).hit.begin;
    std::optional<SplicedRepair> best;
    // An unclosed string may have swallowed brackets, and one change would only put that off.
    std::size_t best_reach = recognizer.token(recent.back()).is_excused ? SIZE_MAX : 0;
    recognizer.within_steps(max_steps, [&] {
        for (const Proposal& proposal : propose(language, recognizer, recent, before)) {
            const SpliceTrial trial(recognizer, proposal, error);
            if (trial.has_won() || trial.reach() > best_reach) best = proposal.repair;
            if (trial.has_won()) return;
            best_reach = std::max(best_reach, trial.reach());
        }
    });
    return best;
}

}  // namespace plyx::detail
