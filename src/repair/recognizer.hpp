// Runs the tables over the upcoming tokens, on states alone, and from any point that it has passed.
// Its stacks stand on a scout's, which must stay as it is.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "forest/graph_stack.hpp"
#include "repair/scout.hpp"
#include "repair/upcoming.hpp"

namespace plyx::detail {

// A point of a parse. Under GLR it has several stacks.
struct Progress {
    std::vector<StackId> heads;
    std::size_t next = 0;  // the index of the token to read
};

// Whether `$end` ends the input, or only the part of it that matters, where anything may be open.
enum class Extent { whole, prefix };

// All that needs a token throws Starved if the source has none yet.
class Recognizer {
public:
    Recognizer(const ScoutTable& table, Scout& scout, Upcoming& tokens, Extent extent,
               StepBudget budget);
    Recognizer(const Recognizer&) = delete;
    Recognizer& operator=(const Recognizer&) = delete;

    Upcoming& tokens() { return tokens_; }
    StepBudget& budget() { return budget_; }
    GraphStack& stacks() { return stacks_; }

    // Runs one phase of a search, which keeps what it has found when its steps run out.
    template <class Phase>
    void within_steps(std::size_t steps, Phase phase) {
        const StepBudget outer = std::exchange(budget_, StepBudget(steps));
        try {
            phase();
        } catch (const OutOfSteps&) {
        } catch (const Starved&) {
            budget_ = outer;
            throw;
        }
        budget_ = outer;
    }

    // Where the scout is. All other points become invalid.
    Progress start();
    // If `at` has one stack, moves the scout there. All points then become invalid.
    bool move_scout_to(const Progress& at);

    // If the token is yet to be made, it is chosen for `at`.
    const UpcomingToken& token(const Progress& at);
    // The outcome that it has at this point.
    std::uint32_t reading(const Progress& at);
    bool is_at_end(const Progress& at) { return token(at).hit.outcome == end_terminal.index; }
    bool has_accepted(const Progress& at) const {
        return at.next == tokens_.end() && tokens_.is_whole();
    }

    // These are false at a syntax error, and then leave `at` where that is.
    bool insert(Progress& at, TerminalId terminal);
    bool read(Progress& at);
    // Reads until the token `until` is next, or the input is accepted.
    bool read_until(Progress& at, std::size_t until);
    // The same for a number of tokens, without those that are dropped.
    bool read_more(Progress& at, std::size_t count);

    bool can_take(const Progress& at, TerminalId terminal);
    // Equal for two points from which the parse goes on alike.
    std::uint64_t fingerprint(const Progress& at);
    // One of its stacks.
    std::vector<StateId> states(const Progress& at) const;

private:
    bool accepts(const Progress& at);

    Scout& scout_;
    Upcoming& tokens_;
    const Extent extent_;
    StepBudget budget_;
    GraphStack stacks_;
};

}  // namespace plyx::detail
