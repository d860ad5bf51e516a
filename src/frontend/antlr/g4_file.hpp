// The syntax tree of a grammar file of ANTLR 4. Its views point into the text of `File::whole`.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "support/text/place.hpp"

namespace plyx::detail::antlr {

// One member of a set of characters: a range, or else a Unicode property such as `\p{Lu}`.
struct SetMember {
    char32_t first = 0;
    char32_t last = 0;
    std::string_view property = {};
};

struct Choice;

struct Element {
    enum class Kind {
        name,
        literal,
        set,  // `[a-z]` or `'a'..'z'`
        wildcard,
        group,
        action,
        predicate,
    };

    Kind kind = Kind::name;
    std::string_view text;  // as written, without its label, `~` and suffix
    std::u32string characters = {};
    std::vector<SetMember> members = {};
    std::vector<Choice> choices;
    std::string_view label = {};
    bool is_negated = false;
    std::string_view suffix = {};  // `?`, `*` or `+`, with another `?` if it is lazy

    bool is_code() const { return kind == Kind::action || kind == Kind::predicate; }
    bool is_end_of_input() const { return kind == Kind::name && text == "EOF"; }
};

// A lexer command, such as `pushMode(STRING)`.
struct Command {
    std::string_view name;
    std::string_view argument = {};
};

// An alternative of a rule or of a group.
struct Choice {
    std::string_view text;
    std::vector<Element> elements = {};
    std::vector<Command> commands = {};
    std::string_view label = {};  // `# Name`
    bool is_right_associative = false;
};

using Options = std::map<std::string_view, std::string_view>;

inline bool is_token_name(std::string_view name) {
    return name[0] >= 'A' && name[0] <= 'Z';
}

constexpr std::string_view default_mode = "DEFAULT_MODE";

struct Rule {
    std::string_view name;
    std::string_view text = {};
    std::string_view mode = default_mode;
    bool is_fragment = false;
    Options options = {};
    std::vector<Choice> choices = {};
    // Target code that is no element: arguments, `returns`, `locals`, `@init` and handlers.
    std::vector<std::string_view> code = {};
};

struct File {
    enum class Kind { combined, lexer, parser };

    Place whole;
    Kind kind = Kind::combined;
    std::string_view name = {};
    Options options = {};
    std::vector<std::string_view> imports = {};
    std::vector<std::string_view> modes = {};
    std::vector<std::string_view> code = {};  // `@header {...}` and the like
    std::vector<Rule> rules = {};
    std::vector<Place> comments = {};
};

// Throws a GrammarError for a file that is not valid.
File read_g4_file(const Source& source);

// Visits the elements at any depth. The reader has limited that depth.
template <class Visit>
void for_each_element(const std::vector<Choice>& choices, const Visit& visit) {
    for (const Choice& choice : choices) {
        for (const Element& element : choice.elements) {
            visit(element);
            for_each_element(element.choices, visit);
        }
    }
}

}  // namespace plyx::detail::antlr
