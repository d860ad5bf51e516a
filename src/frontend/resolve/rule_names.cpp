#include "frontend/resolve/rule_names.hpp"

#include <algorithm>
#include <cstddef>

#include "support/text/compose.hpp"

namespace plyx::detail {

RuleNames::RuleNames(const Definition& definition, const Instantiated& alternatives,
                     SymbolTable& symbols, Grammar& grammar, Diagnostics& diagnostics)
    : definition_(definition), symbols_(symbols), grammar_(grammar), diagnostics_(diagnostics) {
    for (const Alternative& alternative : definition.alternatives) {
        if (alternative.is_template()) instances_[alternative.lhs.text];
    }
    for (const auto& [written, alternative] : alternatives.entries)
        symbols.nonterminal(alternative->lhs);
    for (const NonterminalId id : grammar.nonterminals.ids()) {
        const auto instances = instances_.find(rule_name_of(grammar.name(id)));
        if (instances != instances_.end()) instances->second.push_back(id);
    }

    for (const auto& [code, subjects] : definition.allowed) {
        for (const SymbolName& subject : subjects) {
            if (subject.quoted || !instances_.contains(subject.text)) continue;
            for (const NonterminalId id : instances_[subject.text])
                diagnostics.allow(code.text, grammar.name(id));
        }
    }
    for (const Word& name : definition.restated_instances) {
        if (symbols.find_nonterminal(name.text)) continue;
        diagnostics
            .error(name.place, "no-such-rule",
                   compose("no rule uses `{}`, so it can have no action or type", name.text))
            .notes.emplace_back("for all instances, give the name of the template alone");
    }
    for (const Word& name : definition.inlined) {
        for (const NonterminalId id : find(name))
            grammar.nonterminals[id].role = Nonterminal::Role::inlined;
    }
    for (const Word& name : definition.kept) {
        const std::vector<NonterminalId> kept = find(name);
        if (!kept.empty() && is_inline(kept[0])) refuse_node(name.place, name.text);
        for (const NonterminalId id : kept) grammar.nonterminals[id].kept = true;
    }
    for (const auto& [written, alternative] : alternatives.entries) {
        if (alternative->node && is_inline(symbols.nonterminal(alternative->lhs)))
            refuse_node(alternative->node->place, alternative->lhs.text);
    }
}

void RuleNames::add_starts() {
    // An included grammar gives the start symbol only if those before it have no rule to start at.
    for (std::size_t part = 0; part <= definition_.parts.size() && grammar_.starts.empty();
         ++part) {
        for (const Word& name : part == 0 ? definition_.starts : definition_.parts[part - 1].starts)
            add_start(name);
        for (const Alternative& alternative : definition_.alternatives) {
            if (!grammar_.starts.empty()) break;
            if (alternative.part == part && !instances_.contains(alternative.lhs.text) &&
                !is_inline(symbols_.nonterminal(alternative.lhs))) {
                add_start(alternative.lhs);
                if (part == 0) warn_if_only_extended(alternative.lhs);
            }
        }
    }
    if (definition_.asked_start) add_start(*definition_.asked_start);
    if (!grammar_.starts.empty() || definition_.alternatives.empty()) return;
    diagnostics_
        .error(definition_.alternatives.front().lhs.place, "no-rules",
               "there is no start symbol: each rule is a template or inline")
        .notes.emplace_back("add a rule that uses them");
}

// A file that begins by extending an included rule is unlikely to mean that rule as its start.
void RuleNames::warn_if_only_extended(const Word& start) {
    if (definition_.parts.empty() ||
        std::ranges::count(definition_.extended, start.text, &Word::text) == 0)
        return;
    const std::vector<Word>& named = definition_.parts.front().starts;
    const auto first = std::ranges::find(definition_.alternatives, 1U, &Alternative::part);
    if (first == definition_.alternatives.end()) return;
    const std::string& included = (named.empty() ? first->lhs : named.front()).text;
    if (included == start.text) return;
    diagnostics_
        .warning(
            start.place, "start",
            compose("'{}' is this grammar's first rule, so it is the start symbol", start.text),
            {start.text})
        .notes.push_back(compose("write `%start {}` to start where the included grammar does, or "
                                 "`%start {}` if this is meant",
                                 included, start.text));
}

void RuleNames::add_start(const Word& name) {
    const std::vector<NonterminalId> found = find(name);
    if (instances_.contains(name.text) || (!found.empty() && is_inline(found[0]))) {
        diagnostics_
            .error(name.place, "start",
                   compose("'{}' is {}, so it cannot be a start symbol", name.text,
                           instances_.contains(name.text) ? "a template" : "inline"))
            .notes.emplace_back("start at a rule that uses it");
    } else if (!found.empty() && std::ranges::count(grammar_.starts, found[0]) == 0) {
        grammar_.starts.push_back(found[0]);
        grammar_.rules.add(
            {.rhs = {found[0], end_terminal}, .place = grammar_.nonterminals[found[0]].place});
    }
}

void RuleNames::add_display_names() {
    for (const auto& [name, text] : definition_.display_names) {
        if (const auto terminal = symbols_.find_terminal(name.spelling())) {
            grammar_.terminals[*terminal].display = text;
        } else if (name.quoted) {
            symbols_.report_undefined(name.text, name.place);
        } else {
            for (const NonterminalId id : find({name.text, name.place})) {
                std::erase_if(grammar_.displayed,
                              [&](const DisplayedRule& earlier) { return earlier.symbol == id; });
                grammar_.displayed.push_back({.symbol = id, .text = text});
            }
        }
    }
}

std::vector<NonterminalId> RuleNames::find(const Word& name) {
    if (const auto found = instances_.find(name.text); found != instances_.end())
        return found->second;
    if (const auto found = symbols_.find_nonterminal(name.text)) return {*found};
    if (symbols_.find_terminal(name.text)) {
        diagnostics_.error(name.place, "undefined",
                           compose("'{}' is a terminal, not a rule", name.text));
    } else {
        symbols_.report_undefined(name.text, name.place);
    }
    return {};
}

bool RuleNames::is_inline(NonterminalId id) const {
    return grammar_.nonterminals[id].role == Nonterminal::Role::inlined;
}

void RuleNames::refuse_node(const Place& place, std::string_view rule) {
    diagnostics_.error(place, "inline", compose("'{}' is inline, so it makes no node", rule))
        .notes.push_back(
            compose("take '{}' out of %inline, or give the node to a rule that uses it",
                    rule_name_of(rule)));
}

}  // namespace plyx::detail
