// Runs ahead of the driver on states alone, and finds an error before any action has seen its
// cause. It has one stack, so it stops at a fork too.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "input/token_source.hpp"
#include "repair/scout_table.hpp"

namespace plyx::detail {

class Scout {
public:
    Scout(const ScoutTable& table, StateId initial);

    enum class Answer { takes, refuses, forks };
    Answer ask(TerminalId terminal);
    // False at an error or a fork, which changes nothing.
    bool take(TerminalId terminal);
    // Takes the tokens that it finds from `at` on under the lease, and puts them at `out`, until
    // that is `limit`. Returns where it has stopped. What it could not take is then in `rest`,
    // which otherwise has no outcome.
    Hit* take_leased(Lease& lease, bool scans_table, std::size_t at, Hit* out, const Hit* limit,
                     Hit& rest);
    bool has_accepted() const;

    std::size_t depth() const { return top_.depth; }
    StateId state_at(std::size_t depth) const {
        return table_.state_of(depth == top_.depth ? top_.mark : stack_[depth]);
    }
    // Leaves the states up to `depth`, and puts these on them.
    void replace_above(std::size_t depth, std::span<const StateId> states);

    // The states up to this depth have been there since `forget_changes`.
    std::size_t unchanged_depth() const {
        return std::max<std::size_t>(std::min(least_changed_, top_.least_depth), 1) - 1;
    }
    void forget_changes() { least_changed_ = top_.depth; }

    // It keeps the last two checkpoints, and can go back to the older.
    void checkpoint();
    void go_back();

private:
    // The top state is kept apart, so that only an empty rule writes to the stack before a token
    // is known to fit.
    struct Top {
        std::size_t depth;
        std::uint32_t mark;
        std::size_t least_depth;  // below it, nothing has changed since the last checkpoint
    };

    template <class Moves>
    [[gnu::always_inline]] inline bool try_take(Moves moves, Top& top, std::uint32_t terminal,
                                                bool keeps);
    template <class Moves>
    Hit* take_leased_by(Moves moves, Lease& lease, bool scans_table, std::size_t at, Hit* out,
                        const Hit* limit, Hit& rest);
    bool try_take(TerminalId terminal, bool keeps);
    void push_for_empty(std::size_t depth, std::uint32_t mark, std::size_t earlier);
    void make_room(std::size_t depth);

    const ScoutTable& table_;
    std::vector<std::uint32_t> stack_;
    Top top_;
    std::size_t room_ = 0;          // for the shifts of the call in hand
    std::uint32_t stopped_in_ = 0;  // the state that could not take the last token
    std::vector<std::pair<std::size_t, std::uint32_t>> overwritten_;

    std::size_t least_changed_ = 0;     // the least of the `least_depth`s
    std::vector<std::uint32_t> older_;  // a whole stack
    std::size_t newer_from_ = 0;
    std::vector<std::uint32_t> newer_;  // the part that differs
};

}  // namespace plyx::detail
