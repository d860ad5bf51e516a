#include "frontend/resolve/lint.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/text/compose.hpp"

namespace plyx::detail {
namespace {

using TerminalFlags = IdVector<TerminalId, bool>;

TerminalFlags find_used(const Grammar& grammar) {
    TerminalFlags is_used(grammar.terminals.size());
    for (const Rule& rule : grammar.rules) {
        for (const SymbolId symbol : rule.rhs) {
            if (symbol.is_terminal()) is_used[symbol.terminal()] = true;
        }
        for (const Condition& condition : rule.conditions) {
            if (condition.symbol.is_terminal()) is_used[condition.symbol.terminal()] = true;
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

constexpr std::pair<std::string_view, std::string_view> posix_classes[] = {
    {"[:alnum:]", "a-zA-Z0-9"},
    {"[:alpha:]", "a-zA-Z"},
    {"[:blank:]", R"( \t)"},
    {"[:cntrl:]", R"(\x00-\x1f\x7f)"},
    {"[:digit:]", "0-9"},
    {"[:graph:]", "!-~"},
    {"[:lower:]", "a-z"},
    {"[:print:]", " -~"},
    {"[:punct:]", R"(!-/:-@\[-`{-~)"},
    {"[:space:]", R"(\s)"},
    {"[:upper:]", "A-Z"},
    {"[:word:]", R"(\w)"},
    {"[:xdigit:]", "0-9a-fA-F"},
};

constexpr std::string_view ascii_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

bool is_name_of_piece(std::string_view text) {
    const auto is_letter = [](char byte) {
        return byte == '_' || ascii_letters.find(byte) != std::string_view::npos;
    };
    return !text.empty() && is_letter(text[0]) && std::ranges::all_of(text, [&](char byte) {
        return is_letter(byte) || (byte >= '0' && byte <= '9');
    });
}

// Looks for the notations of flex and POSIX, which Python takes for plain characters.
class PatternLinter {
public:
    PatternLinter(const Definition& definition, const Grammar& grammar, Diagnostics& diagnostics)
        : grammar_(grammar), diagnostics_(diagnostics) {
        for (const PieceDefinition& piece : definition.pieces) names_.insert(piece.name.text);
        for (const TokenDefinition& token : definition.tokens) names_.insert(token.name.text);
    }

    void check(const TokenRule& rule) {
        const std::string_view text = rule.text;
        // Where the members of the open class start. A `]` there is one of them.
        constexpr std::size_t no_class = std::string_view::npos;
        std::size_t members = no_class;
        for (std::size_t at = 0; at < text.size(); ++at) {
            if (text[at] == '\\') {
                const std::string_view escape = text.substr(++at, 2);
                if (escape == "p{" || escape == "P{" || escape == "N{") ++at;
            } else if (text[at] == '[') {
                at += check_posix_class(rule, at, members != no_class);
                if (text[at] == '[' && members == no_class)
                    members = at + (text.substr(at, 2) == "[^" ? 2 : 1);
            } else if (text[at] == ']' && members != at) {
                members = no_class;
            } else if (text[at] == '{' && members == no_class) {
                check_braces(rule, at);
            }
        }
    }

private:
    // Returns how many more bytes belong to the class, or 0 if none starts at `at`.
    std::size_t check_posix_class(const TokenRule& rule, std::size_t at, bool is_in_class) {
        for (const auto& [name, members] : posix_classes) {
            if (!std::string_view(rule.text).substr(at).starts_with(name)) continue;
            warn(rule, {at, at + name.size()},
                 compose("there are no POSIX classes here, so {} is only its characters", name),
                 compose(is_in_class ? "write `{}` in its place" : "write `[{}]` in its place",
                         members));
            return name.size() - 1;
        }
        return 0;
    }

    void check_braces(const TokenRule& rule, std::size_t at) {
        const std::size_t close = rule.text.find_first_of("{}", at + 1);
        if (close == std::string::npos || rule.text[close] != '}') return;
        std::string inside = rule.text.substr(at + 1, close - at - 1);
        const bool is_repeated = rule.text[close + 1] == '+' || rule.text[close + 1] == '*';
        if (names_.contains(inside) || (is_repeated && is_name_of_piece(inside))) {
            warn(rule, {at, close + 1},
                 compose("this matches the text '{{}}', and not a piece of that name", inside),
                 compose("a piece is joined to a pattern with +, as in '(?:' + {} + ')'", inside));
        } else if (inside.find_first_not_of("0123456789, ") == std::string::npos &&
                   inside.find_first_of("0123456789") != std::string::npos &&
                   std::erase(inside, ' ') != 0) {
            warn(rule, {at, close + 1}, "with a space in it this is plain text, and no repeat",
                 compose("write `{{}}` in its place", inside));
        }
    }

    void warn(const TokenRule& rule, Span span, std::string message, std::string note) {
        std::vector<std::string> subjects{rule.name};
        if (rule.terminal) subjects.push_back(grammar_.name(*rule.terminal));
        diagnostics_.warning(rule.place.part(span), "pattern", std::move(message), subjects)
            .notes.push_back(std::move(note));
    }

    const Grammar& grammar_;
    Diagnostics& diagnostics_;
    std::set<std::string> names_;
};

void check_case_of_texts(const Definition& definition, const Lexicon& lexicon,
                         Diagnostics& diagnostics) {
    if (!lexicon.flags.ignorecase || definition.nocase_all || !definition.nocase.empty()) return;
    // An ASCII letter, or the first byte in UTF-8 of a Latin, Greek, Cyrillic or Armenian one.
    const auto has_case = [](char byte) {
        const auto value = static_cast<unsigned char>(byte);
        return ascii_letters.find(byte) != std::string_view::npos ||
               (value >= 0xC3 && value <= 0xD6);
    };
    const auto word = std::ranges::find_if(lexicon.rules, [&](const TokenRule& rule) {
        return rule.kind != TokenRule::Kind::pattern && std::ranges::any_of(rule.text, has_case);
    });
    if (word == lexicon.rules.end()) return;
    diagnostics
        .warning(word->place, "nocase",
                 compose("{} matches only in this case: the flag `ignorecase` is for patterns",
                         word->name),
                 {word->name})
        .notes.emplace_back("the cure: `%nocase`");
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

void warn_of_unused_terminals(const Definition& definition, const Language& language,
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

void lint_token_rules(const Definition& definition, const Language& language,
                      Diagnostics& diagnostics) {
    PatternLinter linter(definition, language.grammar, diagnostics);
    for (const TokenRule& rule : language.lexicon.rules) {
        if (rule.kind == TokenRule::Kind::pattern) linter.check(rule);
    }
    check_case_of_texts(definition, language.lexicon, diagnostics);
}

}  // namespace plyx::detail
