// What the two halves of a conversion tell each other. A terminal is its `SymbolName::spelling`.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "frontend/syntax/bison_file.hpp"
#include "tools/convert/plyx_names.hpp"

namespace plyx::detail::conversion {

inline const std::string end_spelling = "$end";

class Terminals {
public:
    // With no grammar, `bison` is empty.
    explicit Terminals(const BisonFile& bison);

    bool has_grammar() const { return !bison_.definition.alternatives.empty(); }
    // The terminal that has this name in C, if the grammar has one. With no grammar, every name is
    // a terminal.
    std::optional<std::string> named_in_c(const std::string& name) const;
    // The terminal for `return yytext[0]`, where the grammar does not name that character.
    const std::string& other_character();

    PlyxNames names;
    std::set<std::string> known;  // to the grammar
    std::set<std::string> used;   // in a production

    std::set<std::string> made;                // by a token rule
    std::set<std::string> self_made;           // quoted terminals that make their own tokens
    std::map<std::string, std::string> texts;  // of the named terminals that have only one

private:
    const BisonFile& bison_;
    std::string other_character_;
};

inline std::string quoted_spelling(const std::string& text) {
    return '\'' + text + '\'';
}

}  // namespace plyx::detail::conversion
