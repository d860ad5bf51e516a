#include "runtime/repair/search.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>
#include <queue>
#include <set>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "support/text/wording.hpp"

namespace plyx::detail {
namespace {

constexpr std::size_t shifts_to_confirm = 3;
// A repair after which this many tokens parse is as good as one that reaches the end.
constexpr std::size_t horizon_tokens = 5'000;
// A trial runs at most this many token callbacks ahead of the parser, since a callback may depend
// on actions that have not run yet.
constexpr std::size_t horizon_callbacks = 8;
// The bounds of the search for a repair that is dearer than the cheapest.
constexpr std::size_t extra_cost = 5;
constexpr std::size_t extra_steps = 60'000;
// A dearer repair that meets an error too must get this many times as far as the cheapest.
constexpr std::size_t extra_reach = 4;
// The number of stacks grows exponentially with the cost. So past this cost, or past one more than
// that of the cheapest repair, candidates count as the same if their stacks have one depth and one
// top state.
constexpr std::size_t max_exact_cost = 3;
// Skipping ahead is as good a guess as any repair of more edits.
constexpr std::size_t max_first_cost = 8;

constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

struct Candidate {
    Trial at;
    std::string_view last_text;  // of the token that was read or inserted last
    std::size_t last_step = 0;   // an index into the search's list, which is also its age
    std::size_t cost = 0;
    std::size_t deletions = 0;
    std::size_t assumptions = 0;
    std::size_t shifts = 0;  // since the last edit
    bool has_read = false;
    bool is_scattered = false;  // Some edit comes after a token that was read.

    auto rank() const { return std::tuple(cost, deletions, assumptions, last_step); }
    bool operator>(const Candidate& other) const { return rank() > other.rank(); }
};

class RepairSearch {
public:
    RepairSearch(Trials& trials, Trial start, std::string_view last_token) : trials_(trials) {
        waiting_.push({start, last_token});
    }

    // Confirms the repairs of the least cost that has not been searched, up to `max_cost`.
    std::vector<Candidate> confirm_cheapest(std::size_t max_cost, std::size_t max_steps) {
        const std::size_t first_step = trials_.steps();
        std::vector<Candidate> confirmed;
        while (!waiting_.empty() && waiting_.top().cost <= max_cost &&
               trials_.steps() - first_step < max_steps) {
            const Candidate candidate = waiting_.top();
            waiting_.pop();
            if (strays(candidate)) continue;
            if (!is_new(candidate)) continue;
            if (candidate.shifts == shifts_to_confirm || trials_.accepts(candidate.at)) {
                confirmed.push_back(candidate);
                max_cost = candidate.cost;
                if (!cheapest_) cheapest_ = candidate;
            } else {
                expand(candidate);
            }
        }
        return confirmed;
    }

    // Returns the offset of the next error after a repair, or `unlimited` if none is in sight.
    std::size_t reach(Trial at, std::size_t last_step, std::size_t last_callback) {
        std::vector<std::uint64_t> path;
        std::size_t reached = unlimited;
        while (path.size() < horizon_tokens && trials_.offset(at) < horizon_) {
            if (const auto known = reaches_.find(at.key()); known != reaches_.end()) {
                reached = known->second;
                break;
            }
            path.push_back(at.key());
            if (trials_.context().callbacks_run >= last_callback) horizon_ = trials_.offset(at);
            if (trials_.offset(at) >= horizon_ || trials_.accepts(at)) break;
            const auto next = trials_.steps() < last_step ? trials_.read(at) : std::nullopt;
            if (!next) {
                reached = trials_.next(at).token.begin;
                break;
            }
            at = *next;
        }
        for (const std::uint64_t key : path) reaches_[key] = reached;
        return reached;
    }

    FoundRepair repair_of(const Candidate& candidate) const {
        FoundRepair repair;
        for (std::size_t i = candidate.last_step; i != 0; i = steps_[i].previous) {
            const RepairStep& step = steps_[i].step;
            if (step.kind != RepairStep::Kind::read || !repair.steps.empty())
                repair.steps.push_back(step);
        }
        std::ranges::reverse(repair.steps);
        return repair;
    }

private:
    // The steps of all candidates form a tree, whose root has the index 0.
    struct LinkedStep {
        RepairStep step;
        std::size_t previous = 0;
    };

    bool has_just_deleted(const Candidate& candidate) const {
        return steps_[candidate.last_step].step.kind == RepairStep::Kind::remove;
    }

    // Whether a repair that costs more than the cheapest edits too far from the error. It could win
    // just by also mending the next, unrelated mistake.
    bool strays(const Candidate& candidate) const {
        return cheapest_ && candidate.cost > cheapest_->cost &&
               (candidate.is_scattered || candidate.deletions > cheapest_->deletions + 1);
    }

    bool is_new(const Candidate& candidate) {
        const Simulator& simulator = trials_.simulator();
        const Trial at = candidate.at;
        const bool is_exact =
            candidate.cost <=
            (cheapest_ ? std::min(cheapest_->cost + 1, max_exact_cost) : max_exact_cost);
        return seen_
            .emplace(at.place, is_exact ? at.stack.index : simulator.top_state(at.stack).index,
                     is_exact ? unlimited : simulator.depth(at.stack),
                     has_just_deleted(candidate) ? unlimited : candidate.shifts)
            .second;
    }

    Candidate after(Candidate candidate, RepairStep step, Trial at) {
        steps_.push_back({step, candidate.last_step});
        candidate.last_step = steps_.size() - 1;
        candidate.at = at;
        if (step.kind != RepairStep::Kind::read) candidate.is_scattered = candidate.has_read;
        return candidate;
    }

    void expand(const Candidate& from) {
        const Trials::Next& next = trials_.next(from.at);
        const std::string_view text = trials_.context().text(next.token.span());
        const bool merges = from.last_step != 0 && from.shifts == 0 &&
                            next.token.begin == trials_.offset(from.at) &&
                            next.table->cannot_separate(from.last_text, text);
        if (const auto at = merges ? std::nullopt : trials_.read(from.at)) {
            Candidate reading = after(from, {RepairStep::Kind::read, next.token}, *at);
            // The tokens that the end of the input makes come again after each insertion.
            if (next.token.begin < trials_.context().text().size()) ++reading.shifts;
            reading.has_read = true;
            reading.last_text = text;
            waiting_.push(reading);
        }
        if (cheapest_ && from.has_read && from.cost >= cheapest_->cost) return;
        // Inserting and then deleting is the same as the reverse, so only that order is tried.
        if (!has_just_deleted(from)) {
            for (const Insertion& insertion : next.insertions) insert(from, next, insertion);
        }
        if (const auto at = trials_.remove(from.at)) {
            Candidate deleting = after(from, {RepairStep::Kind::remove, next.token}, *at);
            // Two deletions are free: that of illegal text, unless it may show an unclosed string,
            // and that of a misspelt token whose correction has just been inserted.
            const bool is_garbage = next.is_illegal() && next.state == initial_lexer_state;
            if (!is_garbage && !respells(from, next)) {
                ++deleting.cost;
                ++deleting.deletions;
                deleting.shifts = 0;
            }
            waiting_.push(deleting);
        }
    }

    void insert(const Candidate& from, const Trials::Next& next, const Insertion& insertion) {
        const std::optional<Trial> at = trials_.insert(from.at, insertion);
        if (!at || next.table->cannot_separate(from.last_text, insertion.text)) return;
        Candidate inserting = after(from, {RepairStep::Kind::insert, next.token, &insertion}, *at);
        ++inserting.cost;
        inserting.assumptions += is_near(insertion, next) ? 0 : 1 + insertion.assumption;
        inserting.shifts = 0;
        inserting.last_text = insertion.text;
        waiting_.push(inserting);
    }

    // Whether the next token may be a misspelling of the insertion. One keyword is not taken for a
    // misspelling of another.
    bool is_near(const Insertion& insertion, const Trials::Next& next) const {
        const std::string_view text = insertion.text;
        return insertion.assumption <= Insertion::an_operator &&
               next.insertions[terminal_of(next.token).index].assumption > Insertion::an_operator &&
               near_miss(trials_.context().text(next.token.span()), {&text, 1});
    }

    bool respells(const Candidate& from, const Trials::Next& next) const {
        const Insertion* inserted = steps_[from.last_step].step.insertion;
        return inserted != nullptr && is_near(*inserted, next);
    }

    Trials& trials_;
    std::vector<LinkedStep> steps_{1};
    std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> waiting_;
    std::set<std::tuple<Trial::Place, std::size_t, std::size_t, std::size_t>> seen_;
    std::unordered_map<std::uint64_t, std::size_t> reaches_;
    std::optional<Candidate> cheapest_;  // of the confirmed repairs
    std::size_t horizon_ = unlimited;    // No trial parses on past this offset.
};

}  // namespace

std::optional<FoundRepair> search_repair(Trials& trials, Trial start, std::string_view last_token,
                                         std::size_t max_steps) {
    RepairSearch search(trials, start, last_token);
    const std::vector<Candidate> cheapest = search.confirm_cheapest(max_first_cost, max_steps);
    if (cheapest.empty()) return std::nullopt;

    // If actions can change what the lexer makes, the tokens far ahead are unreliable, since trials
    // run no actions.
    const bool is_steered = trials.context().vocabulary().env.has_lexer_feedback;
    const std::size_t last_step = trials.steps() + std::min(max_steps, unlimited / 2);
    const std::size_t last_callback =
        trials.context().callbacks_run + (is_steered ? 1 : horizon_callbacks);
    const Candidate* best = nullptr;
    std::size_t best_reach = 0;
    for (const Candidate& candidate : cheapest) {
        const std::size_t reach = search.reach(candidate.at, last_step, last_callback);
        if (reach == unlimited) return search.repair_of(candidate);
        if (best == nullptr || reach > best_reach) best = &candidate;
        best_reach = std::max(best_reach, reach);
    }

    Candidate chosen = *best;
    const std::size_t error = trials.offset(start);
    std::size_t to_beat = error + extra_reach * (std::max(best_reach, error) - error);
    to_beat = std::max(best_reach, std::min(to_beat, trials.context().text().size() - 1));
    const std::size_t extra_end = trials.steps() + std::min(max_steps, extra_steps);
    while (!is_steered && trials.steps() < extra_end) {
        const std::vector<Candidate> dearer =
            search.confirm_cheapest(best->cost + extra_cost, extra_end - trials.steps());
        if (dearer.empty()) break;
        for (const Candidate& candidate : dearer) {
            const std::size_t reach = search.reach(candidate.at, last_step, last_callback);
            if (reach == unlimited) return search.repair_of(candidate);
            if (reach > to_beat) chosen = candidate;
            to_beat = std::max(to_beat, reach);
        }
    }
    return search.repair_of(chosen);
}

}  // namespace plyx::detail
