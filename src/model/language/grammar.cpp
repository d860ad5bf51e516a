#include "model/language/grammar.hpp"

#include <cctype>

namespace plyx::detail {
namespace {

std::string on_one_line(std::string_view text) {
    if (text.find('\n') == std::string_view::npos || text.size() <= 4) return std::string(text);
    std::string line;
    for (const char byte : text) {
        const bool is_space = std::isspace(static_cast<unsigned char>(byte)) != 0;
        if (!is_space || !line.ends_with(' ')) line += is_space ? ' ' : byte;
    }
    return line;
}

}  // namespace

void index_rules(Grammar& grammar) {
    for (Nonterminal& nonterminal : grammar.nonterminals) nonterminal.rules.clear();
    for (const RuleId rule : grammar.rules.ids()) {
        grammar.nonterminals[grammar.rules[rule].lhs].rules.push_back(rule);
    }
}

bool differ_only_in_labels(const Rule& one, const Rule& other) {
    return one.lhs == other.lhs && one.rhs == other.rhs && one.leaves != other.leaves &&
           one.place.document == other.place.document && one.place.span == other.place.span;
}

std::string in_quotes(std::string_view text) {
    std::string quoted = "'";
    for (const char byte : text) {
        if (byte == '\'' || byte == '\\') quoted += '\\';
        quoted += byte;
    }
    return quoted + '\'';
}

std::string written_name(const Grammar& grammar, SymbolId symbol) {
    const std::string& name = grammar.name(symbol);
    if (symbol.is_terminal()) {
        const bool is_quoted = grammar.terminals[symbol.terminal()].quoted;
        return is_quoted ? in_quotes(name.substr(1, name.size() - 2)) : name;
    }
    const Nonterminal& own = grammar.nonterminals[symbol.nonterminal()];
    const bool lacks_escapes = name.find("'''") != name.npos || name.find('\\') != name.npos;
    return lacks_escapes && own.place.document ? on_one_line(own.place.text()) : name;
}

std::string written_lhs(const Grammar& grammar, const Rule& rule) {
    const std::string& name = grammar.name(rule.lhs);
    return grammar.is_tail(rule.lhs) ? name.substr(0, name.rfind("…")) : name;
}

std::string written_rule(const Grammar& grammar, const Rule& rule) {
    if (grammar.nonterminals[rule.lhs].role == Nonterminal::Role::repetition) {
        return on_one_line(rule.place.text());
    }
    if (grammar.is_tail(rule.lhs))
        return written_lhs(grammar, rule) + " : " + on_one_line(rule.place.text());
    if (rule.items.empty()) return plain_rule(grammar, rule);
    std::string text = grammar.name(rule.lhs) + " :";
    for (const Shape& item : rule.items) {
        const bool is_code = item.kind == Shape::Kind::symbol && item.place.text().starts_with('{');
        text += ' ' + (is_code ? "{...}" : on_one_line(item.place.text()));
    }
    return text;
}

std::string plain_rule(const Grammar& grammar, const Rule& rule, std::optional<std::size_t> dot) {
    std::string text = written_name(grammar, rule.lhs) + " :";
    for (std::size_t i = 0; i <= rule.rhs.size(); ++i) {
        if (i == dot) text += " •";
        if (i < rule.rhs.size()) text += ' ' + written_name(grammar, rule.rhs[i]);
    }
    return rule.rhs.empty() && !dot ? text + " %empty" : text;
}

}  // namespace plyx::detail
