#include "frontend/resolve/precedence.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "support/text/compose.hpp"

namespace plyx::detail {
namespace {

class PrecedenceResolver {
public:
    PrecedenceResolver(const Definition& definition, SymbolTable& symbols, Grammar& grammar,
                       Diagnostics& diagnostics)
        : definition_(definition),
          symbols_(symbols),
          grammar_(grammar),
          diagnostics_(diagnostics) {}

    void give_precedence(const SymbolName& name, Precedence precedence) {
        if (const auto rule = symbols_.find_nonterminal(name.spelling())) {
            if (grammar_.nonterminals[*rule].rules.empty()) return;
            diagnostics_.error(
                name.place, "precedence",
                compose("'{}' is a rule, and only a terminal has a precedence", name.text));
            return;
        }
        Terminal& terminal = grammar_.terminals[symbols_.terminal(name)];
        if (terminal.precedence.level != 0) {
            diagnostics_.error(name.place, "precedence",
                               compose("{} has a precedence already, from {}", terminal.name,
                                       terminal.precedence_place.file_and_line()));
        }
        terminal.precedence = precedence;
        terminal.precedence_place = name.place;
    }

    std::optional<TerminalId> precedence_terminal(const Rule& rule, const Alternative* source) {
        if (source != nullptr && source->precedence) {
            const SymbolName& name = *source->precedence;
            const auto terminal = symbols_.find_terminal(name.spelling());
            // Bison lets a %prec name any terminal that has none; here `%prec error` says that.
            const bool is_known =
                (terminal && grammar_.terminals[*terminal].precedence.level != 0) ||
                terminal == error_terminal || !definition_.has_lexer;
            if (!is_known && reported_.insert(name.place.text().data()).second) {
                diagnostics_
                    .error(name.place, "precedence",
                           compose("{} has no precedence", name.spelling()))
                    .notes.emplace_back(
                        "give it one with `left`, `right`, `nonassoc` or `precedence`");
            }
            return terminal;
        }
        const auto last = std::find_if(rule.rhs.rbegin(), rule.rhs.rend(),
                                       [](SymbolId symbol) { return symbol.is_terminal(); });
        if (last == rule.rhs.rend() || !definition_.uses_last_terminal) return std::nullopt;
        return last->terminal();
    }

private:
    const Definition& definition_;
    SymbolTable& symbols_;
    Grammar& grammar_;
    Diagnostics& diagnostics_;
    std::set<const char*> reported_;  // many plain rules share one `%prec`
};

}  // namespace

void add_precedence(const Definition& definition, const RuleSources& sources, SymbolTable& symbols,
                    Grammar& grammar, Diagnostics& diagnostics) {
    PrecedenceResolver resolver(definition, symbols, grammar, diagnostics);
    Precedence precedence;
    for (const PrecedenceLine& line : definition.precedence) {
        precedence = {precedence.level + 1, line.associativity};
        for (const SymbolName& name : line.symbols) resolver.give_precedence(name, precedence);
    }
    for (const RuleId id : grammar.rules.ids()) {
        Rule& rule = grammar.rules[id];
        rule.names_precedence = sources[id] != nullptr && sources[id]->precedence;
        rule.precedence_terminal = resolver.precedence_terminal(rule, sources[id]);
        if (rule.precedence_terminal)
            rule.precedence = grammar.terminals[*rule.precedence_terminal].precedence;
    }
}

}  // namespace plyx::detail
