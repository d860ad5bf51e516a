#include "compiler/fixits/trials.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "compiler/fixits/proposals.hpp"
#include "compiler/lr/parser_builder.hpp"
#include "compiler/lr/resolution.hpp"
#include "frontend/resolve/resolve.hpp"
#include "frontend/warnings/parser_findings.hpp"

namespace plyx::detail {
namespace {

// All the trials of one grammar together may build about this many LR states. A large grammar still
// gets `fewest_trials`.
constexpr std::size_t trial_states = 20'000;
constexpr std::size_t fewest_trials = 3;
// Most conflicts of no known pattern are ambiguities, which inlining cannot end.
constexpr std::size_t most_trials_without_pattern = 2;

// The name for a new precedence. No notation can spell it, so no grammar has it already.
const char* const unused_name = "$new";

SymbolName name_in(const Grammar& grammar, std::optional<TerminalId> id) {
    if (!id) return {unused_name, false, {}};
    const Terminal& terminal = grammar.terminals[*id];
    if (!terminal.quoted) return {terminal.name, false, {}};
    return {terminal.name.substr(1, terminal.name.size() - 2), true, {}};
}

void make_uses_optional(Sequence& items, const std::string& name) {
    for (Item& item : items) {
        for_each_sequence(item, [&](Sequence& inner) { make_uses_optional(inner, name); });
        if (item.kind != Item::Kind::symbol || item.symbol.spelling() != name) continue;
        item = Item{.kind = Item::Kind::option, .operand = {item}, .place = item.place};
    }
}

void add_precedences(Definition& definition, const Grammar& grammar, const FixIt& fixit) {
    for (const TerminalId id : fixit.regrouped) {
        const std::uint32_t level = grammar.terminals[id].precedence.level;
        definition.precedence[level - 1].associativity = fixit.associativity;
    }
    std::vector<PrecedenceLine> lines{{fixit.associativity, {}}};
    if (fixit.has_new_name()) lines.back().symbols.push_back(name_in(grammar, {}));
    if (fixit.associativity == Associativity::none) lines.emplace_back();
    for (const TerminalId id : fixit.declared) lines.back().symbols.push_back(name_in(grammar, id));
    definition.precedence.insert(definition.precedence.begin() + fixit.levels_below, lines.begin(),
                                 lines.end());
    for (const auto& [rule, terminal] : fixit.marks) {
        if (const auto alternative = grammar.rules[rule].alternative)
            definition.alternatives[*alternative].precedence = name_in(grammar, terminal);
    }
}

// Makes the change as the grammar's author would. `grammar` is what the definition resolves to.
Definition with_fixit(Definition definition, const Grammar& grammar, const FixIt& fixit) {
    if (fixit.uses_ielr) definition.algorithm = Algorithm::ielr;
    add_precedences(definition, grammar, fixit);
    for (const NonterminalId id : fixit.inlined)
        definition.inlined.push_back({std::string(rule_name_of(grammar.name(id))), {}});
    for (const NonterminalId id : fixit.made_optional) {
        const std::string& name = grammar.name(id);
        std::erase_if(definition.alternatives, [&](const Alternative& alternative) {
            return alternative.lhs.text == name && alternative.items.empty();
        });
        for (Alternative& alternative : definition.alternatives)
            make_uses_optional(alternative.items, name);
    }
    return definition;
}

// Names a conflict in terms that a fix-it does not renumber: its terminal, and where the rules that
// it reduces were written. There is no second rule if the other move is a shift.
using ConflictKey = std::tuple<std::string, RuleOrigin, std::optional<RuleOrigin>>;
using ConflictKeys = std::set<ConflictKey>;

void add_keys(const Grammar& grammar, const TableConflict& conflict, bool shifts,
              ConflictKeys& to) {
    const std::string& terminal = grammar.name(conflict.terminal);
    const RuleOrigin first = origin_of(grammar.rules[conflict.reductions[0]]);
    if (shifts && conflict.shift) to.emplace(terminal, first, std::nullopt);
    for (std::size_t i = 1; !shifts && i < conflict.reductions.size(); ++i)
        to.emplace(terminal, first, origin_of(grammar.rules[conflict.reductions[i]]));
}

ConflictKeys all_keys(const Grammar& grammar, const ParserTables& tables) {
    ConflictKeys all;
    for (const TableConflict& conflict : tables.conflicts) {
        for (const bool shifts : {true, false}) add_keys(grammar, conflict, shifts, all);
    }
    return all;
}

// The warnings other than conflicts, each by its code and its place.
using WarningKeys = std::multiset<std::tuple<std::string, std::string, std::size_t, std::size_t>>;

WarningKeys warning_keys(const Grammar& grammar, const ParserTables& tables, Diagnostics found) {
    report_idle_parts(grammar, tables, found);
    WarningKeys all;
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
        old_warnings_ = warning_keys(grammar, tables, std::move(diagnostics));
        // A fix-it that makes the automaton much larger is not worth recommending.
        options_.limits.lr_states =
            std::min(options.limits.lr_states, 1000 + 20 * tables.state_count());
    }

    std::vector<FixIt> run() {
        std::vector<FixIt> fixits;
        Proposer proposer(definition_, grammar_);
        std::size_t trials_left = std::max(fewest_trials, trial_states / tables_.state_count());
        // The fix-its of known patterns are the likeliest to pass, so they go first.
        for (const bool has_pattern : {true, false}) {
            if (!has_pattern) trials_left = std::min(trials_left, most_trials_without_pattern);
            for (std::uint32_t index = 0; index < groups_.size() && trials_left > 0; ++index) {
                if ((groups_[index].pattern != ConflictPattern::none) != has_pattern) continue;
                for (FixIt& fixit : proposer.fixits_for(groups_[index])) {
                    if (trials_left == 0) break;
                    --trials_left;
                    fixit.group = index;
                    if (!passes(fixit)) continue;
                    fixits.push_back(std::move(fixit));
                    break;
                }
            }
        }
        return fixits;
    }

private:
    // Builds the changed grammar. True if the group's conflicts are gone, and nothing has got
    // worse. It also records in the fix-it how many conflicts are left.
    bool passes(FixIt& fixit) const {
        Diagnostics diagnostics;
        const Language fixed =
            resolve(with_fixit(definition_, grammar_, fixit), options_.limits, diagnostics);
        if (diagnostics.error_count() > 0) return false;
        const ParserTables tables =
            build_parser_tables(fixed.grammar, options_, diagnostics, IelrHint::unwanted);
        if (diagnostics.error_count() > 0) return false;
        fixit.shift_reduce_left = static_cast<std::uint32_t>(tables.shift_reduce_count());
        fixit.reduce_reduce_left = static_cast<std::uint32_t>(tables.reduce_reduce_count());

        const ConflictGroup& group = groups_[fixit.group];
        // Inlining can move a conflict into a rule that has one already.
        if (group.pattern == ConflictPattern::none &&
            tables.conflicts.size() >= tables_.conflicts.size())
            return false;
        ConflictKeys targets;
        for (const std::size_t member : group.members)
            add_keys(grammar_, tables_.conflicts[member], group.shifts, targets);
        const auto is_tolerated = [&](const ConflictKey& key) {
            return old_conflicts_.contains(key) && !targets.contains(key);
        };
        return std::ranges::all_of(all_keys(fixed.grammar, tables), is_tolerated) &&
               std::ranges::includes(old_warnings_,
                                     warning_keys(fixed.grammar, tables, diagnostics)) &&
               tables.unreduced_rules.size() <= tables_.unreduced_rules.size() &&
               keeps_shifts(fixed.grammar);
    }

    // A new precedence also settles conflicts that are not between operators. If it took their
    // shifts away, inputs that parse today would be errors, and no warning would say so.
    bool keeps_shifts(const Grammar& fixed) const {
        std::map<std::string_view, TerminalId> terminals;
        for (const TerminalId id : fixed.terminals.ids()) terminals.emplace(fixed.name(id), id);
        std::multimap<RuleOrigin, RuleId> rules;
        for (const RuleId id : fixed.rules.ids()) rules.emplace(origin_of(fixed.rules[id]), id);
        for (const ConflictGroup& group : groups_) {
            if (!group.shifts || group.pattern == ConflictPattern::missing_precedence) continue;
            for (const std::size_t member : group.members) {
                const TableConflict& conflict = tables_.conflicts[member];
                const TerminalId terminal = terminals.at(grammar_.name(conflict.terminal));
                const Rule& old = grammar_.rules[conflict.reductions[0]];
                for (auto [same, end] = rules.equal_range(origin_of(old)); same != end; ++same) {
                    if (plain_rule(fixed, fixed.rules[same->second]) == plain_rule(grammar_, old) &&
                        !resolve_contest(fixed, {terminal, true, {same->second}}).shifts) {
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
    ConflictKeys old_conflicts_ = all_keys(grammar_, tables_);
    WarningKeys old_warnings_;
};

}  // namespace

std::vector<FixIt> find_fixits(const Definition& definition, const Grammar& grammar,
                               const ParserTables& tables, const BuildOptions& options) {
    // `%prefer first` gives each conflict a meaning, so none needs a cure.
    if (tables.conflicts.empty() || grammar.prefers_first) return {};
    return Trials(definition, grammar, tables, options).run();
}

}  // namespace plyx::detail
