#include "compiler/counterexamples/explanations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "api/compiled_grammar.hpp"
#include "compiler/counterexamples/nonunifying.hpp"
#include "compiler/counterexamples/rival_rules.hpp"
#include "compiler/counterexamples/second_token.hpp"
#include "compiler/counterexamples/unifying.hpp"
#include "frontend/warnings/conflict_wording.hpp"
#include "frontend/warnings/fixit_wording.hpp"

namespace plyx::detail {
namespace {

using Cause = Explanation::Cause;

Cause cause_of(ConflictPattern pattern, const AmbiguitySearch& search) {
    if (pattern == ConflictPattern::only_in_lalr) return Cause::only_in_lalr;
    if (pattern == ConflictPattern::two_empty_rules) return Cause::two_empty_rules;
    if (search.is_exhausted) return Cause::lookahead;
    if (pattern == ConflictPattern::missing_precedence) return Cause::missing_precedence;
    if (pattern == ConflictPattern::dangling_else) return Cause::dangling_else;
    return search.traces ? Cause::ambiguity : Cause::unknown;
}

// Two alternatives go by their nodes' names, unless those are the same.
std::string rivals_text(const Grammar& grammar, const RivalRules& rivals) {
    const Rule &one = grammar.rules[rivals.rules[0]], &other = grammar.rules[rivals.rules[1]];
    const auto name_of = [&](const Rule& rule) {
        return rule.node ? grammar.node_names[*rule.node] : written_lhs(grammar, rule);
    };
    const auto cited = [&](const Rule& rule) {
        return fmt::format(
            "`{}` ({})",
            name_of(one) != name_of(other) ? name_of(rule) : written_rule(grammar, rule),
            rule.place.file_and_line());
    };
    return fmt::format("{} can belong to {} or to {}", written_names_of(grammar).at(rivals.symbol),
                       cited(one), cited(other));
}

std::vector<std::string> notes_on(const Grammar& grammar, const ConflictGroup& group,
                                  const Explanation& explanation) {
    const Cause cause = explanation.cause;
    const std::string later =
        grammar.algorithm == Algorithm::glr
            ? "GLR follows both moves, so nothing needs to change"
            : "write the rules so that nothing is reduced before they differ, or use the "
              "algorithm `glr`";
    // For these causes only inlining is offered. A precedence would drop a move that is needed.
    const auto remedy = [&](const std::string& advice) {
        return group.fixit && !group.fixit->inlined.empty() ? "cure: " + fixit_text(grammar, group)
                                                            : "advice: " + advice;
    };
    if (cause == Cause::ambiguity) {
        return {"cause: the grammar is ambiguous",
                remedy("change the rules so that only one of the derivations is left")};
    }
    if (cause == Cause::lookahead) {
        return {"cause: one token of lookahead is too little: no sentence has both derivations",
                remedy(later)};
    }
    if (cause == Cause::rival_rules) {
        const RivalRules rivals = find_rival_rules(grammar, explanation.derivations).value();
        return {
            "cause: " + rivals_text(grammar, rivals) + ", and the next token does not tell which",
            "no ambiguity was found, but the search for one ran out of steps",
            remedy(grammar.algorithm == Algorithm::glr
                       ? "if a later token tells them apart, " + later
                       : "keep one of the two from coming here, read both with one rule and "
                         "check the result afterwards, or use the algorithm `glr`")};
    }
    if (cause == Cause::unknown) {
        return {"cause: not known: the search for an ambiguity ran out of steps",
                remedy("if a later token tells the moves apart, " + later)};
    }
    return advice_for(grammar, group);
}

class Explainer {
public:
    Explainer(const CompiledGrammar& compiled, const ExampleOptions& options)
        : tables_(compiled.tables.parser),
          graph_(compiled.grammar(), tables_),
          steps_(options.max_steps) {}

    // Fills in all of an Explanation but its `conflict` and its `notes`. The cheap test of the
    // second token comes first, then the search for an ambiguity, and last the two separate
    // sentences.
    Explanation explain(const ConflictGroup& group, std::size_t member) {
        const TableConflict& conflict = tables_.conflicts[member];
        ConflictSite site{conflict.state, conflict.terminal, {{{}, conflict.reductions[0]}}};
        if (!group.shifts) site.reductions = {conflict.reductions[0], conflict.reductions[1]};

        const std::size_t steps = spent_ / 20 < steps_ ? steps_ : steps_ / 50;
        AmbiguitySearch search{.is_exhausted = group.pattern == ConflictPattern::only_in_lalr ||
                                               second_token_.decides(site)};
        if (!search.is_exhausted) search = search_with(site, steps, {});
        std::optional<std::array<Trace, 2>> traces = search.traces;
        if (!traces) {
            const ShortestStarts& shortest_starts =
                shortest_starts_.try_emplace(site.terminal, graph_, site.terminal).first->second;
            const auto shared = find_shared_prefix(graph_, shortest_starts, site,
                                                   std::max(steps / 10, fewest_prefix_steps));
            // Held to that one prefix, the search for an ambiguity gets much further.
            if (!search.is_exhausted && !shared.empty()) search = search_with(site, steps, shared);
            traces = search.traces ? search.traces
                                   : find_two_sentences(graph_, shortest_starts, site, shared);
        }
        Explanation found{.cause = cause_of(group.pattern, search),
                          .ambiguous = search.traces.has_value(),
                          .derivations = {derivation_of(graph_.grammar, (*traces)[0]),
                                          derivation_of(graph_.grammar, (*traces)[1])}};
        if (found.cause == Cause::unknown && find_rival_rules(graph_.grammar, found.derivations))
            found.cause = Cause::rival_rules;
        return found;
    }

private:
    static constexpr std::size_t fewest_prefix_steps = 10'000;

    AmbiguitySearch search_with(const ConflictSite& site, std::size_t steps,
                                std::span<const StateId> guide) {
        stacks_.trim();
        AmbiguitySearch search = find_ambiguity(graph_, stacks_, site, steps / 2, guide);
        spent_ += search.steps - std::min(search.steps, steps_ / 100);
        return search;
    }

    const ParserTables& tables_;
    SearchGraph graph_;
    ExampleStacks stacks_{graph_};
    SecondToken second_token_{graph_};
    std::map<TerminalId, ShortestStarts> shortest_starts_;
    std::size_t steps_;
    std::size_t spent_ = 0;  // by hard conflicts: each search has a hundredth of `steps_` for free
};

// Returns where each conflict of the tables starts in `ParserBase::conflicts()`. That list has two
// entries for a conflict with a shift and several reductions.
std::vector<std::size_t> public_positions(const ParserTables& tables) {
    std::vector<std::size_t> positions{0};
    for (const TableConflict& conflict : tables.conflicts) {
        positions.push_back(positions.back() + (conflict.shift ? 1 : 0) +
                            (conflict.reductions.size() > 1 ? 1 : 0));
    }
    return positions;
}

struct Explained {
    std::vector<ConflictGroup> groups;
    std::vector<std::vector<std::size_t>> members;  // for each group, indexes into `all`
    std::vector<Explanation> all;
};

Explained explain_all(const ParserBase& parser, const ExampleOptions& options) {
    const CompiledGrammar& compiled = *CompiledGrammar::of(parser);
    if (compiled.tables.parser.conflicts.empty()) return {};
    Explainer explainer(compiled, options);
    std::vector<Conflict> conflicts = parser.conflicts();
    const std::vector<std::size_t> positions = public_positions(compiled.tables.parser);
    Explained result{group_conflicts(compiled.grammar(), compiled.tables.parser), {}, {}};
    result.members.resize(result.groups.size());
    result.all.resize(conflicts.size());

    // The groups take turns, so that one hard group cannot use up the steps of the others.
    std::vector<std::pair<std::size_t, std::size_t>> order;
    for (std::size_t group = 0; group < result.groups.size(); ++group) {
        for (std::size_t rank = 0; rank < result.groups[group].members.size(); ++rank)
            order.emplace_back(rank, group);
    }
    std::ranges::sort(order);
    for (const auto& [rank, index] : order) {
        const ConflictGroup& group = result.groups[index];
        const std::size_t member = group.members[rank];
        const std::size_t position = group.shifts ? positions[member] : positions[member + 1] - 1;
        Explanation& explanation = result.all[position] = explainer.explain(group, member);
        explanation.conflict = std::move(conflicts[position]);
        explanation.notes = notes_on(compiled.grammar(), group, explanation);
        result.members[index].push_back(position);
    }
    return result;
}

std::array<std::string, 2> captions_of(const Grammar& grammar, const Conflict& conflict,
                                       const std::string& token) {
    const auto reducing = [&](std::size_t index) {
        const Rule& rule = grammar.rules[RuleId(conflict.rules[index])];
        return fmt::format("reducing `{}`", plain_rule(grammar, rule));
    };
    if (conflict.kind == Conflict::Kind::reduce_reduce) return {reducing(0), reducing(1)};
    return {"shifting " + token, reducing(0)};
}

// Returns the group with the rules of this example as the ones that its warning cites.
ConflictGroup seen_in(const Explanation& example, ConflictGroup group) {
    const std::vector<std::size_t>& rules = example.conflict.rules;
    group.reduced = RuleId(rules[0]);
    group.rivals = std::vector<RuleId>(rules.begin() + 1, rules.end());
    if (!group.shifts) return group;
    const auto& nodes = example.derivations[0].nodes;
    const auto mark = std::ranges::find(nodes, "•", &Derivation::Node::symbol);
    const auto parent = std::find_if(std::make_reverse_iterator(mark), nodes.rend(),
                                     [&](const auto& node) { return node.depth < mark->depth; });
    group.rivals = {RuleId(*parent->rule)};
    return group;
}

}  // namespace

WrittenNames written_names_of(const Grammar& grammar) {
    WrittenNames names;
    for (const TerminalId id : grammar.terminals.ids())
        names.emplace(grammar.name(id), written_name(grammar, id));
    for (const NonterminalId id : grammar.nonterminals.ids())
        names.emplace(grammar.name(id), written_name(grammar, id));
    return names;
}

std::vector<ExplainedGroup> explain_groups(const ParserBase& parser,
                                           const ExampleOptions& options) {
    const Grammar& grammar = CompiledGrammar::of(parser)->grammar();
    const Explained explained = explain_all(parser, options);
    const WrittenNames names = written_names_of(grammar);
    std::vector<ExplainedGroup> shown;
    for (std::size_t i = 0; i < explained.groups.size(); ++i) {
        const auto rank = [&](std::size_t member) {
            const Explanation& one = explained.all[member];
            return std::tuple(!one.ambiguous, one.cause == Cause::lookahead,
                              one.cause == Cause::unknown,
                              one.derivations[0].nodes.size() + one.derivations[1].nodes.size());
        };
        const Explanation& best = explained.all[std::ranges::min(explained.members[i], {}, rank)];
        Diagnostics diagnostics;
        ExplainedGroup group{
            warn_of_conflicts(grammar, seen_in(best, explained.groups[i]), diagnostics),
            best,
            explained.groups[i],
            {},
            captions_of(grammar, best.conflict, names.at(best.conflict.token))};
        for (Derivation& derivation : group.example.derivations) {
            for (Derivation::Node& node : derivation.nodes) {
                if (node.symbol != "•") node.symbol = names.at(node.symbol);
            }
        }
        group.warning.notes.insert(group.warning.notes.end(), best.notes.begin(), best.notes.end());
        for (const std::size_t member : explained.members[i]) {
            const std::size_t state = explained.all[member].conflict.state;
            if (group.states.empty() || group.states.back() != state) group.states.push_back(state);
        }
        shown.push_back(std::move(group));
    }
    return shown;
}

}  // namespace plyx::detail

namespace plyx {

std::vector<std::string> Derivation::leaves() const {
    std::vector<std::string> symbols;
    for (const Node& node : nodes) {
        if (node.is_leaf()) symbols.push_back(node.symbol);
    }
    return symbols;
}

std::vector<Explanation> explain_conflicts(const ParserBase& parser,
                                           const ExampleOptions& options) {
    return detail::explain_all(parser, options).all;
}

std::string conflict_examples(const ParserBase& parser, const ExampleOptions& options) {
    const detail::Grammar& grammar = detail::CompiledGrammar::of(parser)->grammar();
    // One pair of rival rules can cause many groups. They stand together, and share one example.
    std::vector<std::string> blocks;
    std::map<std::string, std::size_t> block_by_cause;
    for (detail::ExplainedGroup& group : detail::explain_groups(parser, options)) {
        if (group.example.cause == Explanation::Cause::rival_rules) {
            const auto [known, is_new] =
                block_by_cause.emplace(group.example.notes[0], blocks.size());
            if (!is_new) {
                std::vector<std::string>& notes = group.warning.notes;
                notes.resize(notes.size() - group.example.notes.size());
                notes.emplace_back("cause: the same as above");
                if (group.example.notes.back().starts_with("cure:"))
                    notes.push_back(group.example.notes.back());
                blocks[known->second] += group.warning.render() + '\n';
                continue;
            }
        }
        blocks.push_back(group.warning.render() + example_text(grammar, group) + '\n');
    }
    std::string text;
    for (const std::string& block : blocks) text += block;
    return text;
}

}  // namespace plyx
