// Writes out a grammar in the plain rules that `bison_writer` and `add_summing_actions` take:
// `plain_writer GRAMMAR TOKENS OUT`. The token rules are those of the file TOKENS.
#include <fmt/format.h>

#include <fstream>
#include <map>

#include "api/compiled_grammar.hpp"

namespace {

using namespace plyx::detail;

// A named terminal gets a rule of its own.
std::string name_in_rule(const Grammar& grammar, SymbolId symbol) {
    if (!symbol.is_terminal()) return fmt::format("n{}", symbol.nonterminal().index);
    const bool is_quoted = grammar.terminals[symbol.terminal()].quoted;
    return (is_quoted ? "" : "one_") + written_name(grammar, symbol);
}

std::string precedence_lines(const Grammar& grammar) {
    constexpr const char* directives[] = {"%left", "%right", "%nonassoc", "%precedence"};
    std::map<std::uint32_t, std::string> levels;
    for (const TerminalId id : grammar.terminals.ids()) {
        const auto [level, associativity] = grammar.terminals[id].precedence;
        if (level == 0) continue;
        levels.try_emplace(level, directives[static_cast<int>(associativity)]);
        levels[level] += ' ' + written_name(grammar, id);
    }
    std::string text;
    for (const auto& [level, line] : levels) text += line + '\n';
    return text;
}

std::string plain_rules(const Grammar& grammar) {
    std::string text = fmt::format("%start {}\n", name_in_rule(grammar, grammar.starts[0]));
    std::map<std::string, std::string> named;
    for (const Rule& rule : std::span(grammar.rules).subspan(grammar.starts.size())) {
        text += name_in_rule(grammar, rule.lhs) + " :";
        for (const SymbolId symbol : rule.rhs) {
            text += ' ' + name_in_rule(grammar, symbol);
            if (symbol.is_terminal() && !grammar.terminals[symbol.terminal()].quoted)
                named.emplace(name_in_rule(grammar, symbol), grammar.name(symbol));
        }
        if (rule.precedence.level != 0)
            text += " %prec " + written_name(grammar, *rule.precedence_terminal);
        text += '\n';
    }
    for (const auto& [lhs, terminal] : named) text += fmt::format("{} : {}\n", lhs, terminal);
    return text;
}

}  // namespace

int main(int /*argc*/, char** argv) {
    const auto parser = plyx::Spec::load(argv[1]).build_tree({.cache = false});
    const Grammar& grammar = CompiledGrammar::of(parser)->grammar();
    std::ofstream(argv[3]) << plyx::Source::read(argv[2]).text() << precedence_lines(grammar)
                           << plain_rules(grammar);
}
