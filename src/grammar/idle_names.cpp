#include "grammar/idle_names.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "text/compose.hpp"

namespace plyx::detail {
namespace {

using TerminalFlags = IdVector<TerminalId, bool>;

TerminalFlags find_used(const Grammar& grammar) {
    TerminalFlags is_used(grammar.terminals.size());
    for (const Rule& rule : grammar.rules) {
        for (const SymbolId symbol : rule.rhs) {
            if (symbol.is_terminal()) is_used[symbol.terminal()] = true;
        }
    }
    return is_used;
}

TerminalFlags find_made(const Definition& definition, const Language& language) {
    const Lexicon& lexicon = language.lexicon;
    // A callback can give any type, and with no token rules the lexer is the user's own.
    const bool is_open = definition.tokens.empty() || !definition.error_handlers.empty() ||
                         !definition.eof_handlers.empty() ||
                         std::ranges::any_of(definition.tokens, &TokenDefinition::has_callback);
    TerminalFlags is_made(language.grammar.terminals.size(), is_open);
    for (const TokenRule& rule : lexicon.rules) {
        if (rule.terminal) is_made[*rule.terminal] = true;
        for (const Keyword& keyword : rule.keywords) is_made[keyword.terminal] = true;
    }
    if (lexicon.indent) is_made[lexicon.indent->indent] = is_made[lexicon.indent->dedent] = true;
    for (const EofDefinition& rule : definition.eof_rules) {
        for (const TerminalId id : is_made.ids()) {
            if (rule.inserted && language.grammar.name(id) == rule.inserted->spelling())
                is_made[id] = true;
        }
    }
    return is_made;
}

}  // namespace

void warn_of_stray_pieces(const Definition& definition, Diagnostics& diagnostics) {
    for (const auto& [name, is_used, follows_symbols] : definition.pieces) {
        if (follows_symbols) {
            diagnostics
                .warning(name.place, "piece",
                         compose("this is no part of what stands before it: it defines '{}' as a "
                                 "piece of a pattern",
                                 name.text),
                         {name.text})
                .notes.push_back(compose(
                    "a label is written `SYMBOL@{}`, and a piece on a line of its own", name.text));
        } else if (!is_used) {
            diagnostics
                .warning(name.place, "unused",
                         compose("the piece '{}' is never used in a pattern", name.text),
                         {name.text})
                .notes.push_back(
                    compose("a token rule is named t_{}, and a production has a ':'", name.text));
        }
    }
}

void warn_of_idle_terminals(const Definition& definition, const Language& language,
                            Diagnostics& diagnostics) {
    const TerminalFlags is_used = find_used(language.grammar);
    const TerminalFlags is_made = find_made(definition, language);
    // A callback may well drop or retype all its tokens.
    TerminalFlags has_callback(is_used.size());
    IdVector<TerminalId, std::vector<std::string>> subjects(is_used.size());
    for (const TokenRule& rule : language.lexicon.rules) {
        if (!rule.terminal) continue;
        if (rule.has_callback) has_callback[*rule.terminal] = true;
        subjects[*rule.terminal].push_back(rule.name);
    }
    for (const TerminalId id : is_used.ids()) {
        if (id <= error_terminal) continue;
        const Terminal& terminal = language.grammar.terminals[id];
        subjects[id].push_back(terminal.name);
        if (is_used[id] && !is_made[id]) {
            diagnostics.warning(
                terminal.place, "never-made",
                compose("no token rule makes the terminal {}, so it never comes", terminal.name),
                subjects[id]);
        } else if (!is_used[id] && !has_callback[id] && terminal.precedence.level == 0) {
            diagnostics.warning(
                terminal.place, "unused",
                compose("the terminal {} is never used in a production", terminal.name),
                subjects[id]);
        }
    }
}

}  // namespace plyx::detail
