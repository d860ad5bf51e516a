#include "repair/mender.hpp"

#include <algorithm>
#include <utility>

#include "foresight/foresight.hpp"
#include "text/cancel.hpp"
#include "text/compose.hpp"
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
// For an error past `max_errors`. Text that is all errors would else take minutes.
constexpr std::size_t steps_for_unreported_error = 2'000;

}  // namespace

Mender::Mender(Run& run, const ParserTables& tables, StateId initial, const TokenLog& log,
               SyntaxErrors& errors)
    : run_(run),
      tables_(tables),
      log_(log),
      errors_(errors),
      recognizer_(run.grammar(), tables, initial, log.tokens,
                  run.grammar().algorithm == Algorithm::glr
                      ? StepBudget(run.options().max_glr_steps)
                      : StepBudget()),
      recent_{recognizer_.start()},
      next_sweep_(tokens_between_sweeps) {}

std::optional<Edits> Mender::mend_all() {
    while (!read_logged()) {
        stop_if_cancelled(run_.options().cancel);
        if (!mend_one()) return std::nullopt;
    }
    return std::move(edits_);
}

bool Mender::read_logged() {
    for (Progress at = recent_.back(); at.next < log_.tokens.size();) {
        if (!recognizer_.read(at)) return false;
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
    return true;
}

bool Mender::mend_one() {
    const Progress& stuck = recent_.back();
    Diagnostic* const error = report(stuck);
    const bool is_hasty = ++errors_mended_ > run_.options().max_errors;
    const std::size_t steps =
        std::min(run_.options().max_repair_steps, is_hasty ? steps_for_unreported_error : SIZE_MAX);
    std::optional<Edits> repair =
        search_repair(run_.vocabulary().language, recognizer_, recent_, steps);
    const bool skips = !repair;
    if (skips && is_hasty && !recognizer_.is_at_end(stuck)) repair = Edits{Edit{stuck.next}};
    if (!repair) repair = skip_ahead(run_.grammar(), tables_, recognizer_, stuck);
    if (!repair) return false;
    if (error != nullptr) error->message += "; " + describe(*repair, stuck.next, skips);
    apply(*repair);
    return true;
}

Diagnostic* Mender::report(const Progress& stuck) {
    if (log_.is_excused[stuck.next] || run_.has_too_many_errors()) return nullptr;
    const std::vector<StateId> states = recognizer_.states(stuck);
    const auto can_come = [&](TerminalId id) { return recognizer_.can_take(stuck, id); };
    return errors_.report(log_.tokens[stuck.next], expected_terminals(run_.grammar(), can_come),
                          {stuck.next == 0 ? Span{} : log_.tokens[stuck.next - 1].span(),
                           states.size() - 1, [&](std::size_t depth) { return states[depth]; }});
}

void Mender::apply(const Edits& repair) {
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
std::string Mender::describe(const Edits& repair, std::size_t error, bool skips) {
    std::vector<std::string> phrases;
    std::size_t next = error;
    for (auto edit = repair.begin(); edit != repair.end();) {
        const Edit first = *edit;
        const bool is_elsewhere = std::exchange(next, first.index) != first.index;
        std::string names;
        std::size_t count = 0;
        for (; edit != repair.end() && edit->index == next &&
               edit->inserted.has_value() == first.inserted.has_value();
             ++edit) {
            if (++count <= most_edits_named) names += ' ' + name_of(*edit);
            if (!edit->inserted) ++next;
        }
        const char* verb = first.inserted ? "inserted" : skips ? "skipped" : "deleted";
        phrases.push_back(count > most_edits_named ? compose("{} {} tokens", verb, count)
                                                   : verb + names);
        if (!is_elsewhere) continue;
        const Position place = run_.position(log_.tokens[first.index].begin);
        phrases.back().insert(0, compose("at {}:{} ", place.line, place.column));
    }
    return join_words(phrases, "and");
}

std::string Mender::name_of(const Edit& edit) {
    const Hit& token = log_.tokens[edit.index];
    if (!edit.inserted && token.begin != token.end) return short_repr(run_.text(token.span()));
    return errors_.shown(edit.inserted.value_or(terminal_of(token)));
}

}  // namespace plyx::detail
