#include "cures/application.hpp"

#include <utility>

namespace plyx::detail {
namespace {

// No notation can spell it, so no grammar has it.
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

void add_precedences(Definition& definition, const Grammar& grammar, const Cure& cure) {
    for (const TerminalId id : cure.regrouped) {
        const std::uint32_t level = grammar.terminals[id].precedence.level;
        definition.precedence[level - 1].associativity = cure.associativity;
    }
    std::vector<PrecedenceLine> lines{{cure.associativity, {}}};
    if (cure.has_new_name()) lines.back().symbols.push_back(name_in(grammar, {}));
    if (cure.associativity == Associativity::none) lines.emplace_back();
    for (const TerminalId id : cure.declared) lines.back().symbols.push_back(name_in(grammar, id));
    definition.precedence.insert(definition.precedence.begin() + cure.levels_below, lines.begin(),
                                 lines.end());
    for (const auto& [rule, terminal] : cure.marks) {
        if (const auto alternative = grammar.rules[rule].alternative)
            definition.alternatives[*alternative].precedence = name_in(grammar, terminal);
    }
}

}  // namespace

Definition with_cure(Definition definition, const Grammar& grammar, const Cure& cure) {
    if (cure.uses_ielr) definition.algorithm = Algorithm::ielr;
    add_precedences(definition, grammar, cure);
    for (const NonterminalId id : cure.inlined)
        definition.inlined.push_back({std::string(rule_name_of(grammar.name(id))), {}});
    for (const NonterminalId id : cure.made_optional) {
        const std::string& name = grammar.name(id);
        std::erase_if(definition.alternatives, [&](const Alternative& alternative) {
            return alternative.lhs.text == name && alternative.items.empty();
        });
        for (Alternative& alternative : definition.alternatives)
            make_uses_optional(alternative.items, name);
    }
    return definition;
}

}  // namespace plyx::detail
