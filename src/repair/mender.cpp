#include "repair/mender.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "glr/forks.hpp"
#include "runtime/syntax_error.hpp"
#include "text/cancel.hpp"
#include "text/escape.hpp"
#include "text/wording.hpp"

namespace plyx::detail {
namespace {

// How far before an error a token may be changed.
constexpr std::size_t tokens_looked_back = 20;
// The recognizer's memory is freed this often.
constexpr std::size_t tokens_between_sweeps = 1024;
// A message counts a longer run of edits.
constexpr std::size_t most_edits_named = 5;

class Mender {
public:
    Mender(Run& run, StateId initial, const TokenList& input)
        : run_(run),
          machine_(run.machine()),
          input_(input),
          recognizer_(machine_.grammar(), machine_.tables.parser, initial, input.tokens,
                      machine_.grammar().algorithm == Algorithm::glr
                          ? StepBudget(run.options().max_glr_steps)
                          : StepBudget()),
          recent_{recognizer_.start()} {}

    std::optional<Repair> mend_all() {
        try {
            while (!read_to_error()) {
                stop_if_cancelled(run_.options().cancel);
                if (!mend_one()) return std::nullopt;
            }
            return std::move(edits_);
        } catch (const OutOfSteps&) {
            report_too_ambiguous(run_, span_of(input_.tokens[recent_.back().next]));
            return std::nullopt;
        }
    }

private:
    // True if there is none.
    bool read_to_error() {
        for (Progress at = recent_.back(); recognizer_.read(at);) {
            if (recognizer_.has_accepted(at)) return true;
            recognizer_.budget().earn_for_token();
            if (recent_.size() <= tokens_looked_back) {
                recent_.push_back(at);
                continue;
            }
            std::ranges::rotate(recent_, recent_.begin() + 1);
            recent_.back() = at;
            if (at.next >= next_sweep_ && recognizer_.forget_all_but(recent_.front())) {
                next_sweep_ = at.next + tokens_between_sweeps;
                recent_.resize(1);
                at = recent_.front();
            }
        }
        return false;
    }

    bool mend_one() {
        const Progress& stuck = recent_.back();
        Diagnostic* error = nullptr;
        if (!input_.is_excused[stuck.next]) {
            const Span previous = stuck.next == 0 ? Span{} : span_of(input_.tokens[stuck.next - 1]);
            error =
                report_syntax_error(run_, recognizer_.expected(stuck), recognizer_.states(stuck),
                                    previous, input_.tokens[stuck.next]);
        } else if (++excused_ > run_.options().max_errors) {
            return false;
        }
        if (run_.has_too_many_errors()) return false;

        std::optional<Repair> repair =
            search_repair(machine_, recognizer_, recent_, run_.options().max_repair_steps);
        const bool skips = !repair;
        if (skips) repair = skip_ahead(machine_, recognizer_, stuck);
        if (!repair) return false;
        if (error != nullptr) error->message += "; " + describe(*repair, stuck.next, skips);
        apply(*repair);
        return true;
    }

    void apply(const Repair& repair) {
        Progress at = recent_[repair.front().index - recent_.front().next];
        for (const Edit& edit : repair) {
            recognizer_.read_until(at, edit.index);
            if (edit.inserted) {
                recognizer_.insert(at, *edit.inserted);
            } else {
                ++at.next;
            }
            edits_.push_back(edit);
        }
        recent_.assign(1, at);
    }

    // "inserted ')' ';' and deleted 'x'". An edit that is not at the error says where it is.
    std::string describe(const Repair& repair, std::size_t error, bool skips) {
        std::vector<std::string> phrases;
        std::size_t next = error;
        for (auto edit = repair.begin(); edit != repair.end();) {
            const Edit first = *edit;
            const bool is_elsewhere = std::exchange(next, first.index) != first.index;
            std::vector<std::string> names;
            for (; edit != repair.end() && edit->index == next &&
                   edit->inserted.has_value() == first.inserted.has_value();
                 ++edit) {
                names.push_back(name_of(*edit));
                if (!edit->inserted) ++next;
            }
            const char* verb = first.inserted ? "inserted" : skips ? "skipped" : "deleted";
            phrases.push_back(names.size() > most_edits_named
                                  ? fmt::format("{} {} tokens", verb, names.size())
                                  : fmt::format("{} {}", verb, fmt::join(names, " ")));
            if (!is_elsewhere) continue;
            const Position place = run_.position(input_.tokens[first.index].begin);
            phrases.back().insert(0, fmt::format("at {}:{} ", place.line, place.column));
        }
        return join_words(phrases, "and");
    }

    std::string name_of(const Edit& edit) const {
        const Hit& token = input_.tokens[edit.index];
        if (!edit.inserted && token.begin != token.end) {
            return short_repr(run_.text().substr(token.begin, token.end - token.begin));
        }
        return machine_.grammar()
            .terminals[edit.inserted.value_or(TerminalId(token.outcome))]
            .display;
    }

    Run& run_;
    const Machine& machine_;
    const TokenList& input_;
    Recognizer recognizer_;
    std::vector<Progress> recent_;  // one for each token since the last edit, up to a number
    std::size_t next_sweep_ = tokens_between_sweeps;
    std::size_t excused_ = 0;
    Repair edits_;
};

}  // namespace

std::optional<Repair> mend(Run& run, StateId initial, const TokenList& input) {
    return Mender(run, initial, input).mend_all();
}

}  // namespace plyx::detail
