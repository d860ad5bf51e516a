// A language as the user wrote it, before any name is resolved. The C++ API, `.plyx` files and
// Bison files all fill one of these.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/resolve/alternative.hpp"
#include "model/language/grammar.hpp"
#include "model/language/name_directives.hpp"
#include "plyx/settings.hpp"
#include "support/text/place.hpp"

namespace plyx::detail {

// One action after the `->` of a token rule. `keywords(...)` makes KeywordDefinitions instead.
struct TokenAction {
    enum class Kind { emit, discard, type, begin, push, pop, more, fail };
    static constexpr std::string_view names[] = {"emit", "discard", "type", "begin",
                                                 "push", "pop",     "more", "fail"};
    static Kind kind_named(std::string_view name) {
        return static_cast<Kind>(std::ranges::find(names, name) - names);
    }

    Kind kind = Kind::emit;
    Word argument;
};

struct KeywordDefinition {
    Word terminal;
    std::string text;
    KeywordCase comparison = match_case;
};

// C++ may leave out the `t_` of a token rule's name.
inline std::string_view without_token_prefix(std::string_view name) {
    return name.substr(name.starts_with("t_") ? 2 : 0);
}

struct TokenDefinition {
    Word name;      // with its prefixes: `t_`, states, `ANY_`, `ignore_`
    Place pattern;  // its text is the pattern, or for `t_ignore` the set of characters
    std::optional<std::vector<Word>> states;  // given by `.in(...)` instead of by a prefix
    bool has_callback = false;
    bool callback_came_later = false;  // by `g.callback`, which leaves the rule's rank as it is
    std::vector<TokenAction> actions;
    std::vector<KeywordDefinition> keywords;
    std::size_t part = 0;
};

// `name = 'text'` in a `.plyx` file: a named piece of a pattern.
struct PieceDefinition {
    Word name;
    bool is_used = false;
    bool follows_symbols = false;  // on the same line, so it may be a mistyped label
};

struct StateDefinition {
    Word name;
    StateKind kind = exclusive;
};

// An `on_error` or `on_eof` callback.
struct HandlerDefinition {
    std::vector<Word> states;  // may hold ANY
    Place place;
};

// `%eof STATES -> insert(TERMINAL)`, `-> fail(MESSAGE)` or `-> allow`: what the end of the input
// does in those states.
struct EofDefinition {
    std::vector<Word> states;  // may hold ANY; INITIAL where none was written
    std::optional<SymbolName> inserted;
    std::optional<std::string> failure;
    Place place;
};

// `%after TERMINALS -> keep(TERMINAL)`
struct AfterDefinition {
    std::vector<SymbolName> previous;
    SymbolName kept;
};

// `%indent`: the three terminals that the indentation helper makes.
struct IndentDefinition {
    Word newline, indent, dedent;
};

// `%brackets`: the terminals between which `%indent` drops line breaks.
struct BracketsDefinition {
    Place place;
    std::vector<SymbolName> terminals = {};  // each opening one is followed by its closing one
};

struct PrecedenceLine {
    Associativity associativity = Associativity::none;
    std::vector<SymbolName> symbols;
};

// `%display NAME 'a name'`: what messages call a symbol.
struct DisplayName {
    SymbolName symbol;
    std::string text;
};

// `%allow CODE SYMBOLS`: warnings that are not wanted. With no symbols, all that have the code.
struct AllowedWarning {
    Word code;
    std::vector<SymbolName> symbols;
};

// An included grammar. Parts are numbered in the order of reading, and 0 is the definition's own.
struct IncludedPart {
    std::size_t includer = 0;
    std::vector<Word> extended;
    std::vector<Word> starts;
    std::vector<Word> overridden;
};

// `%highlight TYPE TERMINALS` or `%outline KIND NODES`, for one of its symbols.
struct HintDefinition {
    std::string kind;
    SymbolName symbol;
};

// A new member must also be merged by `include`, in inclusion.cpp.
struct Definition {
    Place place;            // where it starts, for a problem that has no better place
    bool has_lexer = true;  // a Bison file has none

    std::vector<StateDefinition> states;
    std::vector<TokenDefinition> tokens;
    std::vector<PieceDefinition> pieces;
    std::vector<HandlerDefinition> error_handlers, eof_handlers;
    std::optional<std::vector<Word>> flags;
    std::optional<Match> match;
    std::vector<Word> literals;               // each is a set of characters
    std::vector<SymbolName> declared_tokens;  // %tokens
    // Names that C++ declares for a loaded file. They are numbered after the file's own, so that
    // its generated tables still fit.
    std::vector<SymbolName> later_tokens;
    std::optional<IndentDefinition> indent;
    std::optional<BracketsDefinition> brackets;
    std::vector<DisplayName> display_names;
    std::vector<EofDefinition> eof_rules;
    std::vector<AfterDefinition> after_rules;
    bool nocase_all = false;         // `%nocase` alone
    std::vector<SymbolName> nocase;  // quoted terminals
    bool contextual = false;
    std::vector<SymbolName> reserved;

    IdVector<AlternativeId, Alternative> alternatives;
    std::vector<PrecedenceLine> precedence;  // later lines bind tighter
    bool uses_last_terminal = true;          // false after Bison's `%no-default-prec`
    std::vector<Word> starts;
    std::optional<Word> asked_start;  // `BuildOptions::start`, which adds to `starts`
    std::vector<Word> kept;
    std::vector<Word> inlined;
    std::optional<Expectation> expect;
    BisonSettings bison;
    std::optional<Algorithm> algorithm;
    std::optional<Place> prefers_first;  // `%prefer first`
    bool compat_ply = false;
    std::vector<AllowedWarning> allowed;
    std::vector<HintDefinition> highlights, outlined;
    std::vector<NameDirective> names;
    std::vector<Word> todos;                // `%todo`: each is an error
    std::vector<Diagnostic> file_warnings;  // what reading a file found, kept for each build
    std::vector<Word> restated_instances;   // those that `g.action` or `g.type` names

    std::vector<IncludedPart> parts;  // part n is at the index n - 1
    std::vector<Word> extended;
    std::vector<Word> overridden;
};

}  // namespace plyx::detail
