// CPCT+ (Diekmann and Tratt 2020): a search by cost over insertions, deletions and shifts, whose
// results are ranked by how far the parse then goes.
//
// A mistake often shows only some tokens later, where no edit truly mends it. So, as in Burke and
// Fisher (1987), each change of a single recent token enters the ranking too.
#include <algorithm>
#include <limits>
#include <queue>
#include <tuple>
#include <unordered_set>

#include "foresight/syntax_error.hpp"
#include "repair/edits.hpp"

namespace plyx::detail {
namespace {

struct Candidate {
    Progress at;
    Edits edits = {};
    std::size_t distance = 0;  // in tokens, from its first edit on to the error
    std::size_t oddness = 0;
    std::size_t shifts = 0;  // since the last edit
    std::size_t serial = 0;

    auto rank() const { return std::tuple(edits.size(), distance, oddness, serial); }
    bool operator>(const Candidate& other) const { return rank() > other.rank(); }
    bool has_just_deleted() const {
        return shifts == 0 && !edits.empty() && !edits.back().inserted;
    }
};

class RepairSearch {
public:
    RepairSearch(const Language& language, Recognizer& recognizer)
        : language_(language), recognizer_(recognizer), oddness_(oddness_of_insertions(language)) {}

    void change_one_token(const Progress& at, std::size_t error) {
        const Candidate start{.at = at, .distance = error - at.next};
        const auto confirm = [&](Candidate candidate) {
            if (recognizer_.read_until(candidate.at, error) &&
                recognizer_.read_more(candidate.at, tokens_to_confirm)) {
                keep(std::move(candidate));
            }
        };
        if (!recognizer_.is_at_end(at)) confirm(deleting(start));
        for_each_insertion(start, [&](const Candidate& candidate) {
            confirm(candidate);
            if (!recognizer_.is_at_end(at)) confirm(deleting(candidate));
        });
    }

    void search_by_cost(const Progress& stuck) {
        std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> waiting;
        std::unordered_set<std::uint64_t> seen;
        for (waiting.push({stuck}); !waiting.empty();) {
            Candidate candidate = waiting.top();
            waiting.pop();
            if (candidate.edits.size() > least_cost_) return;
            const std::size_t history =
                candidate.has_just_deleted() ? tokens_to_confirm + 1 : candidate.shifts;
            if (!seen.insert(recognizer_.fingerprint(candidate.at) + history).second) continue;
            if (candidate.shifts == tokens_to_confirm || recognizer_.has_accepted(candidate.at)) {
                keep(std::move(candidate));
                continue;
            }
            if (candidate.edits.size() < least_cost_) {
                // Inserting and then deleting is the same as the reverse.
                if (!candidate.has_just_deleted()) {
                    for_each_insertion(candidate,
                                       [&](Candidate next) { waiting.push(std::move(next)); });
                }
                if (!recognizer_.is_at_end(candidate.at)) waiting.push(deleting(candidate));
            }
            if (recognizer_.reading(candidate.at) != Hit::dropped) ++candidate.shifts;
            if (recognizer_.read(candidate.at)) waiting.push(std::move(candidate));
        }
    }

    // Parses on after all of them side by side. Those that come to the same stack go on as one.
    // Where actions steer the lexer, it has callbacks run as little ahead of them as it can.
    void drop_those_that_fail_sooner(bool is_steered) {
        std::ranges::sort(found_, {}, &Candidate::rank);
        std::unordered_set<std::uint64_t> seen;
        std::vector<bool> goes_on;
        while (found_.size() > 1) {
            std::size_t next = found_.front().at.next;
            for (const Candidate& candidate : found_) next = std::min(next, candidate.at.next);
            const Upcoming& tokens = recognizer_.tokens();
            const bool is_last = tokens.is_whole() || (is_steered && tokens.has_fixed_guess());
            if (next == tokens.end() && is_last) return;
            seen.clear();
            goes_on.clear();
            for (Candidate& candidate : found_) {
                goes_on.push_back(recognizer_.read_until(candidate.at, next + 1) &&
                                  seen.insert(recognizer_.fingerprint(candidate.at)).second);
            }
            if (seen.empty()) return;
            std::erase_if(found_, [&](const Candidate& candidate) {
                return !goes_on[static_cast<std::size_t>(&candidate - found_.data())];
            });
        }
    }

    std::optional<Edits> best() const {
        return found_.empty() ? std::nullopt : std::optional(found_.front().edits);
    }

private:
    void keep(Candidate candidate) {
        least_cost_ = std::min(least_cost_, candidate.edits.size());
        found_.push_back(std::move(candidate));
    }

    Candidate edited(Candidate candidate, TokenEdit edit, Oddness oddness) {
        recognizer_.budget().spend(candidate.edits.size());
        candidate.edits.push_back(edit);
        candidate.oddness += oddness;
        candidate.shifts = 0;
        candidate.serial = ++serial_;
        return candidate;
    }

    Candidate deleting(const Candidate& from) {
        Candidate candidate = edited(from, {from.at.next}, deletes);
        ++candidate.at.next;
        return candidate;
    }

    template <class Visit>
    void for_each_insertion(const Candidate& from, Visit visit) {
        Progress at = from.at;
        for (const TerminalId terminal : language_.grammar.terminals.ids()) {
            if (terminal <= error_terminal || !recognizer_.insert(at, terminal)) continue;
            Candidate candidate = edited(from, {at.next, terminal}, oddness_[terminal]);
            std::swap(candidate.at, at);
            visit(std::move(candidate));
        }
    }

    const Language& language_;
    Recognizer& recognizer_;
    IdVector<TerminalId, Oddness> oddness_;
    std::vector<Candidate> found_;
    std::size_t least_cost_ = std::numeric_limits<std::size_t>::max();
    std::size_t serial_ = 0;
};

}  // namespace

IdVector<TerminalId, Oddness> oddness_of_insertions(const Language& language) {
    const std::vector<bool> is_spelt = spelt_terminals(language.lexicon);
    IdVector<TerminalId, Oddness> oddness;
    for (const TerminalId id : language.grammar.terminals.ids()) {
        const Terminal& terminal = language.grammar.terminals[id];
        oddness.add(terminal.precedence.level != 0          ? inserts_operator
                    : terminal.quoted || is_spelt[id.index] ? inserts_punctuation
                                                            : inserts_unknown_text);
    }
    return oddness;
}

std::optional<Edits> search_repair(const Vocabulary& vocabulary, Recognizer& recognizer,
                                   std::span<const Progress> recent, std::size_t max_steps) {
    const GraphStack::Mark before = recognizer.stacks().mark();
    RepairSearch search(vocabulary.language, recognizer);
    recognizer.within_steps(max_steps, [&] {
        for (auto at = recent.rbegin(); at != recent.rend(); ++at) {
            search.change_one_token(*at, recent.back().next);
        }
        search.search_by_cost(recent.back());
    });
    recognizer.within_steps(
        max_steps, [&] { search.drop_those_that_fail_sooner(vocabulary.env.steers_lexer); });
    recognizer.stacks().roll_back(before);
    return search.best();
}

}  // namespace plyx::detail
