// Writes a plyx grammar for flex and Bison, so that both sides parse by the same rules:
// `bison_writer GRAMMAR SCANNER PARSER_OUT SCANNER_OUT`. The rules of the quoted terminals replace
// the line @QUOTED@ of the scanner. The actions are those of `add_summing_actions`, or build the
// tree of `build_tree`.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <fstream>
#include <map>

#include "api/compiled_grammar.hpp"

namespace {

using namespace plyx::detail;

std::string name_of(const Grammar& grammar, SymbolId symbol) {
    if (!symbol.is_terminal()) return fmt::format("n{}", symbol.nonterminal().index);
    const Terminal& terminal = grammar.terminals[symbol.terminal()];
    return terminal.quoted ? fmt::format("Q{}", symbol.terminal().index) : terminal.name;
}

std::string declarations(const Grammar& grammar) {
    std::string text =
        "%code requires { using Sum = std::uint64_t; }\n"
        "%code {\n#define TOKEN_VALUE(kind, text) Sum(text.size())\n}\n";
    std::map<std::uint32_t, std::string> levels;
    for (const TerminalId id : grammar.terminals.ids()) {
        if (id <= error_terminal) continue;
        text += fmt::format("%token {}\n", name_of(grammar, id));
        const auto [level, associativity] = grammar.terminals[id].precedence;
        if (level == 0) continue;
        constexpr const char* directives[] = {"%left", "%right", "%nonassoc", "%precedence"};
        levels.try_emplace(level, directives[static_cast<int>(associativity)]);
        levels[level] += ' ' + name_of(grammar, id);
    }
    for (const auto& [level, line] : levels) text += line + '\n';
    return text;
}

std::string sum_of(const Grammar& grammar, const Rule& rule) {
    std::vector<std::string> terms;
    for (std::size_t i = 0; i < rule.rhs.size(); ++i) {
        const bool is_quoted = grammar.name(rule.rhs[i]).starts_with('\'');
        if (!rule.rhs[i].is_terminal() || (rule.rhs.size() == 1 && !is_quoted)) {
            terms.push_back(fmt::format("${}", i + 1));
        }
    }
    if (rule.rhs.size() != 1 || terms.empty()) terms.emplace_back("1");
    return fmt::format("{}", fmt::join(terms, " + "));
}

std::string finished(const Grammar& grammar, SymbolId symbol, std::size_t position) {
    const bool is_list = !symbol.is_terminal() &&
                         grammar.nonterminals[symbol.nonterminal()].list != ListRecursion::none;
    return fmt::format(fmt::runtime(is_list ? "closed(${})" : "${}"), position);
}

std::string tree_of(const Grammar& grammar, const Rule& rule) {
    const bool is_list = grammar.nonterminals[rule.lhs].list != ListRecursion::none;
    std::vector<std::string> children;
    for (const SymbolId symbol : rule.rhs) {
        children.push_back(finished(grammar, symbol, children.size() + 1));
    }
    if (!is_list && children.size() == 1) return children[0];
    const bool goes_on = is_list && !rule.rhs.empty() && rule.rhs[0] == rule.lhs;
    if (goes_on) children[0] = "$1";
    return fmt::format("{}({})", goes_on ? "append" : "node", fmt::join(children, ", "));
}

std::string rules(const Grammar& grammar) {
    std::string text =
        fmt::format("%%\nall : {} {{ result = EITHER($1, {}); }}\n",
                    name_of(grammar, grammar.starts[0]), finished(grammar, grammar.starts[0], 1));
    for (const Rule& rule : std::span(grammar.rules).subspan(grammar.starts.size())) {
        text += name_of(grammar, rule.lhs) + " :";
        for (const SymbolId symbol : rule.rhs) text += ' ' + name_of(grammar, symbol);
        if (rule.precedence.level != 0) {
            text += " %prec " + name_of(grammar, *rule.precedence_terminal);
        }
        text += fmt::format(" {{ $$ = EITHER({}, {}); }}\n", sum_of(grammar, rule),
                            tree_of(grammar, rule));
    }
    return text;
}

std::string quoted_rules(const Language& language) {
    std::string text;
    for (const TokenRule& rule : language.lexicon.rules) {
        if (rule.kind == TokenRule::Kind::pattern) continue;
        text += fmt::format("\"{}\" return T_{};\n", rule.text,
                            name_of(language.grammar, *rule.terminal));
    }
    return text;
}

}  // namespace

int main(int /*argc*/, char** argv) {
    const auto parser = plyx::Spec::load(argv[1]).build_tree({.cache = false});
    const Language& language = CompiledGrammar::of(parser)->language;
    std::ofstream(argv[3]) << declarations(language.grammar) << rules(language.grammar);
    std::string scanner(plyx::Source::read(argv[2]).text());
    constexpr std::string_view gap = "@QUOTED@\n";
    std::ofstream(argv[4]) << scanner.replace(scanner.find(gap), gap.size(),
                                              quoted_rules(language));
}
