#include "cures/trials.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "cures/application.hpp"
#include "cures/proposals.hpp"
#include "findings/parser_findings.hpp"
#include "grammar/resolve.hpp"
#include "lr/parser_builder.hpp"
#include "lr/resolution.hpp"

namespace plyx::detail {
namespace {

// All the trials of a grammar may build this many states, or else those of `fewest_trials`.
constexpr std::size_t trial_states = 20'000;
constexpr std::size_t fewest_trials = 3;
// Most conflicts of no known pattern are ambiguities, which inlining cannot end.
constexpr std::size_t most_trials_without_pattern = 2;

// A conflict in terms that outlast a change: its terminal, and the rules that are reduced.
using Clash = std::tuple<std::string, RuleOrigin, std::optional<RuleOrigin>>;
using Clashes = std::set<Clash>;

void add_clashes(const Grammar& grammar, const TableConflict& conflict, bool shifts, Clashes& to) {
    const std::string& terminal = grammar.name(conflict.terminal);
    const RuleOrigin first = origin_of(grammar.rules[conflict.reductions[0]]);
    if (shifts && conflict.shift) to.emplace(terminal, first, std::nullopt);
    for (std::size_t i = 1; !shifts && i < conflict.reductions.size(); ++i)
        to.emplace(terminal, first, origin_of(grammar.rules[conflict.reductions[i]]));
}

Clashes all_clashes(const Grammar& grammar, const ParserTables& tables) {
    Clashes all;
    for (const TableConflict& conflict : tables.conflicts) {
        for (const bool shifts : {true, false}) add_clashes(grammar, conflict, shifts, all);
    }
    return all;
}

// Each by its code and its place.
using Complaints = std::multiset<std::tuple<std::string, std::string, std::size_t, std::size_t>>;

Complaints complaints_of(const Grammar& grammar, const ParserTables& tables, Diagnostics found) {
    report_idle_parts(grammar, tables, found);
    Complaints all;
    for (const Diagnostic& one : found.all()) all.emplace(one.code, one.file, one.line, one.column);
    return all;
}

class Trials {
public:
    Trials(const Definition& definition, const Grammar& grammar, const ParserTables& tables,
           const BuildOptions& options)
        : definition_(definition), grammar_(grammar), tables_(tables), options_(options) {
        Diagnostics diagnostics;
        resolve(definition, options.limits, diagnostics);
        complaints_ = complaints_of(grammar, tables, std::move(diagnostics));
        // A cure that makes the automaton much larger is none to recommend.
        options_.limits.lr_states =
            std::min(options.limits.lr_states, 1000 + 20 * tables.state_count());
    }

    std::vector<Cure> run() {
        std::vector<Cure> cures;
        Proposer proposer(definition_, grammar_);
        std::size_t trials_left = std::max(fewest_trials, trial_states / tables_.state_count());
        // The cures of known patterns are the likeliest to pass, so they go first.
        for (const bool has_pattern : {true, false}) {
            if (!has_pattern) trials_left = std::min(trials_left, most_trials_without_pattern);
            for (std::uint32_t index = 0; index < groups_.size() && trials_left > 0; ++index) {
                if ((groups_[index].pattern != ConflictPattern::none) != has_pattern) continue;
                for (Cure& cure : proposer.cures_for(groups_[index])) {
                    if (trials_left == 0) break;
                    --trials_left;
                    cure.group = index;
                    if (!passes(cure)) continue;
                    cures.push_back(std::move(cure));
                    break;
                }
            }
        }
        return cures;
    }

private:
    // Also notes in the cure how many conflicts it leaves.
    bool passes(Cure& cure) const {
        Diagnostics diagnostics;
        const Language cured =
            resolve(with_cure(definition_, grammar_, cure), options_.limits, diagnostics);
        if (diagnostics.error_count() > 0) return false;
        const ParserTables tables =
            build_parser_tables(cured.grammar, options_, diagnostics, Merging::unexamined);
        if (diagnostics.error_count() > 0) return false;
        cure.shift_reduce_left = static_cast<std::uint32_t>(tables.shift_reduce_count());
        cure.reduce_reduce_left = static_cast<std::uint32_t>(tables.reduce_reduce_count());

        const ConflictGroup& group = groups_[cure.group];
        // Inlining can move a conflict into a rule that has one already.
        if (group.pattern == ConflictPattern::none &&
            tables.conflicts.size() >= tables_.conflicts.size())
            return false;
        Clashes targets;
        for (const std::size_t member : group.members)
            add_clashes(grammar_, tables_.conflicts[member], group.shifts, targets);
        const auto is_tolerated = [&](const Clash& clash) {
            return clashes_.contains(clash) && !targets.contains(clash);
        };
        return std::ranges::all_of(all_clashes(cured.grammar, tables), is_tolerated) &&
               std::ranges::includes(complaints_,
                                     complaints_of(cured.grammar, tables, diagnostics)) &&
               tables.unreduced_rules.size() <= tables_.unreduced_rules.size() &&
               keeps_shifts(cured.grammar);
    }

    // A new precedence also settles conflicts that are not between operators. If it took their
    // shifts away, inputs that parse today would be errors, and no warning would say so.
    bool keeps_shifts(const Grammar& cured) const {
        std::map<std::string_view, TerminalId> terminals;
        for (const TerminalId id : cured.terminals.ids()) terminals.emplace(cured.name(id), id);
        std::multimap<RuleOrigin, RuleId> rules;
        for (const RuleId id : cured.rules.ids()) rules.emplace(origin_of(cured.rules[id]), id);
        for (const ConflictGroup& group : groups_) {
            if (!group.shifts || group.pattern == ConflictPattern::missing_precedence) continue;
            for (const std::size_t member : group.members) {
                const TableConflict& conflict = tables_.conflicts[member];
                const TerminalId terminal = terminals.at(grammar_.name(conflict.terminal));
                const Rule& old = grammar_.rules[conflict.reductions[0]];
                for (auto [same, end] = rules.equal_range(origin_of(old)); same != end; ++same) {
                    if (plain_rule(cured, cured.rules[same->second]) == plain_rule(grammar_, old) &&
                        !resolve_contest(cured, {terminal, true, {same->second}}).shifts) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    const Definition& definition_;
    const Grammar& grammar_;
    const ParserTables& tables_;
    BuildOptions options_;
    std::vector<ConflictGroup> groups_ = group_conflicts(grammar_, tables_);
    Clashes clashes_ = all_clashes(grammar_, tables_);
    Complaints complaints_;
};

}  // namespace

std::vector<Cure> find_cures(const Definition& definition, const Grammar& grammar,
                             const ParserTables& tables, const BuildOptions& options) {
    if (tables.conflicts.empty()) return {};
    return Trials(definition, grammar, tables, options).run();
}

}  // namespace plyx::detail
