#include "grammar/resolve.hpp"

#include <algorithm>

#include "grammar/allowed_warnings.hpp"
#include "grammar/analysis.hpp"
#include "grammar/idle_names.hpp"
#include "grammar/lexicon_resolver.hpp"
#include "grammar/lowering.hpp"
#include "text/compose.hpp"

namespace plyx::detail {
namespace {

class GrammarResolver {
public:
    GrammarResolver(const Definition& definition, SymbolTable& symbols, Grammar& grammar,
                    Diagnostics& diagnostics)
        : definition_(definition),
          symbols_(symbols),
          grammar_(grammar),
          diagnostics_(diagnostics) {}

    void add_rules(const BuildLimits& limits) {
        for (const Alternative& alternative : definition_.alternatives)
            symbols_.nonterminal(alternative.lhs);
        for (const Word& name : definition_.kept) {
            if (const auto kept = find_rule_name(name)) grammar_.nonterminals[*kept].kept = true;
        }
        add_starts();
        lower_alternatives(definition_, limits.expansions, symbols_, grammar_, diagnostics_);
        index_rules(grammar_);
    }

    // After the rules, so that a name which only has a precedence is no terminal to them.
    void add_precedence() {
        Precedence precedence;
        for (const PrecedenceLine& line : definition_.precedence) {
            precedence = {precedence.level + 1, line.associativity};
            for (const SymbolName& name : line.symbols) give_precedence(name, precedence);
        }
        for (Rule& rule : grammar_.rules) {
            rule.precedence_terminal = precedence_terminal(rule);
            if (rule.precedence_terminal)
                rule.precedence = grammar_.terminals[*rule.precedence_terminal].precedence;
        }
    }

    void add_display_names() {
        for (const auto& [name, text] : definition_.display_names) {
            if (const auto terminal = symbols_.find_terminal(name.spelling())) {
                grammar_.terminals[*terminal].display = text;
            } else {
                symbols_.report_undefined(name.text, name.place);
            }
        }
    }

private:
    std::optional<NonterminalId> find_rule_name(const Word& name) {
        const auto found = symbols_.find_nonterminal(name.text);
        if (!found && symbols_.find_terminal(name.text)) {
            diagnostics_.error(name.place, "undefined",
                               compose("'{}' is a terminal, not a rule", name.text));
        } else if (!found) {
            symbols_.report_undefined(name.text, name.place);
        }
        return found;
    }

    void add_starts() {
        std::vector<NonterminalId>& starts = grammar_.starts;
        for (const Word& name : definition_.starts) {
            const auto start = find_rule_name(name);
            if (start && std::ranges::find(starts, *start) == starts.end())
                starts.push_back(*start);
        }
        if (starts.empty() && !definition_.alternatives.empty()) {
            starts.push_back(symbols_.nonterminal(definition_.alternatives.front().lhs));
        }
        for (const NonterminalId start : starts) {
            grammar_.rules.add(
                {.rhs = {start, end_terminal}, .place = grammar_.nonterminals[start].place});
        }
    }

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

    std::optional<TerminalId> precedence_terminal(const Rule& rule) {
        if (rule.alternative && definition_.alternatives[*rule.alternative].precedence) {
            const SymbolName& name = *definition_.alternatives[*rule.alternative].precedence;
            const auto terminal = symbols_.find_terminal(name.spelling());
            // Bison lets a %prec name any terminal that has none; here `%prec error` says that.
            const bool is_known =
                (terminal && grammar_.terminals[*terminal].precedence.level != 0) ||
                terminal == error_terminal || !definition_.has_lexer;
            if (!is_known && std::exchange(last_reported_, &name) != &name) {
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

    const Definition& definition_;
    SymbolTable& symbols_;
    Grammar& grammar_;
    Diagnostics& diagnostics_;
    const SymbolName* last_reported_ = nullptr;
};

}  // namespace

Language resolve(const Definition& definition, const BuildLimits& limits,
                 Diagnostics& diagnostics) {
    allow_warnings(definition.allowed, diagnostics);
    for (const Diagnostic& warning : definition.file_warnings) diagnostics.repeat(warning);
    warn_of_stray_pieces(definition, diagnostics);
    Language language;
    Grammar& grammar = language.grammar;
    grammar.algorithm = definition.algorithm;
    grammar.compat_ply = definition.compat_ply;
    grammar.expect = definition.expect;
    grammar.bison = definition.bison;

    SymbolTable symbols(grammar, diagnostics);
    LexiconResolver tokens(definition, symbols, diagnostics);
    GrammarResolver rules(definition, symbols, grammar, diagnostics);
    rules.add_rules(limits);
    rules.add_precedence();
    rules.add_display_names();
    language.lexicon = std::move(tokens).finish(grammar);
    if (grammar.rules.empty()) return language;

    warn_of_idle_terminals(definition, language, diagnostics);
    const bool has_sentences = remove_useless(grammar, diagnostics);
    mark_nullable(grammar);
    mark_lists(grammar);
    language.grammar_is_sound = check_acyclic(grammar, diagnostics) && has_sentences;
    return language;
}

}  // namespace plyx::detail
