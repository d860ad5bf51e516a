// Runs the patterns that no DFA can, but that need no exponential search either: those with
// recursion, a captured delimiter, a long lookahead or an atomic group.
//
// It is a backtracking matcher that remembers its failures, as in Davis, Servant and Lee, "Using
// selective memoization to defeat regular expression denial of service" (2021). If every path from
// some step at some offset has failed, a later path that arrives there fails at once. The memo
// lasts for the whole input, so a thousand comments that are never closed cost no more than one.
//
// In the paper, the future of a path depends only on its step and its offset. Here it can depend on
// two more things, and each failure records how much of them it has looked at.
// - The call stack. Take /\*(?:(?R)|.)*?\*/ on a text that opens ten comments and closes two. The
//   search after the tenth opening returns twice and then runs out of text. It has seen only two
//   calls, so the same failure holds for every stack that has those two on top.
// - The delimiter. <<(\w+)\n(?:.*\n)*?\1\n fails on `<<A` if no later line is `A`, and that says
//   nothing about `<<B`. So after one long failure, the search also records in `closers_`
//   whatever word stands where the backreference was tried. `<<B` then fails at once, unless a `B`
//   is recorded ahead of it.
//
// What the memo cannot prevent, such as a lookahead that succeeds over the same text again and
// again, ends at the limit of the BacktrackingBudget. Nothing here recurses, so nesting is bounded
// only by memory.
#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "runtime/patterns/backtracker.hpp"

namespace plyx::detail {

// For each step of a program, the bytes that a path from it can read first. The last bit stands for
// all those that are not ASCII. Most splits then have only one branch that is worth trying.
using FirstBytes = std::vector<std::bitset<129>>;
FirstBytes find_first_bytes(const PatternProgram& program, const Alphabet& alphabet);

// One object serves one rule on one input.
class MemoizedBacktracker {
public:
    // The pattern, the first bytes and the alphabet must outlive this object. With `longest` it
    // keeps the longest match, not the first.
    MemoizedBacktracker(const RulePattern& pattern, const FirstBytes& first_bytes,
                        const Alphabet& alphabet, bool longest)
        : pattern_(pattern),
          steps_(pattern.program.steps),
          first_bytes_(first_bytes),
          alphabet_(alphabet),
          longest_(longest) {}

    // Matches at `begin`, with the same contract as `Backtracker::match`.
    std::optional<Groups> match(Subject subject, std::size_t begin, BacktrackingBudget* budget);
    // Returns how far the last match has read, if it started at `begin` and the pattern has a
    // delimiter or recursion. An error about an unclosed token needs that offset.
    std::optional<std::size_t> searched_until(std::size_t begin) const;

private:
    struct Path {
        std::size_t offset;
        std::uint32_t step;
        std::uint32_t call = 0;      // its innermost call, as an index into `calls_`
        bool is_after_lazy = false;  // it has passed a lazy repeat, so a match can cut it off
        bool is_memo_due = false;    // it checks the memo at its next split, even with one branch
        bool only_indexes = false;   // it only fills `closers_`, so it cannot match
    };

    // The call stacks of all paths form a tree.
    struct Call {
        std::uint32_t return_to = 0;
        std::uint32_t caller = 0;
        std::uint32_t depth = 0;
        // How many calls in a row return to the same step, and the call below those.
        std::uint32_t repeats = 0;
        std::uint32_t below_repeats = 0;
    };

    // An entry of the backtracking stack.
    struct Pending {
        enum class Kind : std::uint8_t {
            choice,   // a split whose second branch has yet to be tried
            visit,    // a split that goes into the memo once everything after it has failed
            barrier,  // the start of an atomic group or a lookahead
        };

        Path path;
        std::uint32_t trail_size;
        std::uint32_t outer_lowest_depth;  // `lowest_depth_` before this entry was pushed
        Kind kind;
    };

    struct Failure {
        std::uint32_t call;
        std::uint32_t calls_seen;  // how many calls the search has returned from
        Span delimiter;
        bool is_indexed;  // `closers_` has every delimiter with which it would have matched
        // Under `longest`, the memo also records searches that succeeded, since repeating them
        // finds nothing new. Such an entry is valid only while `match_number_` has this value. It
        // is zero for a true failure.
        std::uint64_t only_in_match;
        bool was_after_lazy;
    };

    void start(Subject subject, std::size_t begin, BacktrackingBudget* budget);
    void forget_failures_before(std::size_t offset);
    bool advance(Path& path);
    bool backtrack(Path& path);

    bool take(Path& path);
    bool peek(const Path& path);
    bool split(Path& path);
    void skip_rounds(Path& path, bool takes_first);
    void call(Path& path);
    bool leave_barrier(Path& path);
    bool match_delimiter(Path& path);
    void accept(const Path& path);
    bool is_cut_by_match(const Path& path);

    bool is_known_to_fail(const Path& path);
    void record_failure(const Pending& visit);
    bool have_same_top(std::uint32_t one, std::uint32_t other, std::uint32_t count);
    bool has_closer_ahead(std::size_t offset) const;

    void push(Pending::Kind kind, const Path& path);
    Pending pop();
    void set_bound(std::size_t slot, std::size_t offset);
    Span group_span(std::size_t group) const {
        return {bounds_[2 * group], bounds_[2 * group + 1]};
    }
    Span delimiter() const {
        return pattern_.delimiter != 0 ? group_span(pattern_.delimiter) : Span();
    }
    // The candidate for a closing delimiter, which is the text at the backreference, is captured as
    // one extra group.
    std::size_t closer_group() const { return pattern_.group_count + 1; }
    std::string_view text_of(Span span) const {
        return subject_.text.substr(span.begin, span.size());
    }
    std::uint64_t key_of(const Path& path) const {
        return std::uint64_t{path.offset} * steps_.size() + path.step;
    }
    void meet_end();
    void spend(std::uint64_t steps);

    const RulePattern& pattern_;
    const std::vector<PatternStep>& steps_;
    const FirstBytes& first_bytes_;
    const Alphabet& alphabet_;
    bool longest_;

    // The members below last for the whole input.
    std::unordered_multimap<std::uint64_t, Failure> failures_;
    std::size_t last_failure_offset_ = 0;
    std::size_t failures_after_sweep_ = 0;
    std::vector<Call> calls_;
    bool indexes_closers_ = false;
    // For each delimiter, the last offset at which it is known to close a token.
    std::map<std::string, std::size_t, std::less<>> closers_;
    std::uint64_t match_number_ = 0;

    // The members below describe the current match.
    enum class Status { running, done, out_of_steps };
    Status status_ = Status::done;
    Subject subject_;
    std::size_t begin_ = 0;
    std::size_t furthest_ = 0;
    BacktrackingBudget* budget_ = nullptr;
    std::vector<Pending> stack_;
    std::size_t barriers_ = 0;
    std::size_t entries_before_match_ = 0;  // the entries of the stack that have led to a match
    // The least depth of calls that any path has had since the top entry was pushed. A failure's
    // `calls_seen` follows from it.
    std::uint32_t lowest_depth_ = 0;
    std::vector<std::size_t> bounds_;                         // two offsets for each group
    std::vector<std::pair<std::size_t, std::size_t>> trail_;  // an undo log for `bounds_`
    std::vector<std::size_t> best_;                           // the bounds of the match so far
};

}  // namespace plyx::detail
