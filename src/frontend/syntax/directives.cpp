#include "frontend/syntax/directives.hpp"

#include <limits>
#include <span>

#include "frontend/syntax/string_literal.hpp"
#include "model/language/editor_hints.hpp"
#include "support/text/compose.hpp"
#include "support/text/peg.hpp"
#include "support/text/wording.hpp"

namespace plyx::detail {
namespace {

constexpr std::size_t any_number = std::numeric_limits<std::size_t>::max();

// Hands out a directive's arguments, and says what it needs where they do not fit.
class Arguments {
public:
    Arguments(const Directive& directive, std::string_view needs, std::size_t least,
              std::size_t most)
        : directive_(directive), needs_(needs) {
        if (all().size() < least) refuse(directive.name.place);
        if (all().size() > most) refuse(all()[most].place);
    }

    const std::vector<SymbolName>& all() const { return directive_.arguments; }

    Word word(std::size_t index, bool quoted = false) const {
        const SymbolName& argument = all()[index];
        if (argument.quoted != quoted) refuse(argument.place);
        return {argument.text, argument.place};
    }

    void append_to(std::vector<Word>& words, bool quoted = false) const {
        for (std::size_t i = 0; i < all().size(); ++i) words.push_back(word(i, quoted));
    }

    // The index among `names` of the last argument.
    std::size_t choice(std::initializer_list<std::string_view> names) const {
        const auto* found = std::ranges::find(names, all().back().text);
        if (found == names.end()) refuse(all().back().place);
        return static_cast<std::size_t>(found - names.begin());
    }

    [[noreturn]] void refuse(const Place& place) const {
        throw Unreadable{place.text(), compose("%{} takes {}", directive_.name.text, needs_)};
    }

private:
    const Directive& directive_;
    std::string_view needs_;
};

void set_indent(const Directive& directive, Definition& definition) {
    const Arguments given(directive, "no names, or those of NEWLINE, INDENT and DEDENT", 0, 3);
    const Place& place = directive.name.place;
    if (given.all().empty()) {
        definition.indent = {{"NEWLINE", place}, {"INDENT", place}, {"DEDENT", place}};
    } else if (given.all().size() == 3) {
        definition.indent = {given.word(0), given.word(1), given.word(2)};
    } else {
        given.refuse(place);
    }
}

void add_brackets(const Directive& directive, Definition& definition) {
    const Arguments given(directive, "pairs of an opening and a closing terminal", 0, any_number);
    if (given.all().size() % 2 != 0) given.refuse(given.all().back().place);
    if (!definition.brackets) definition.brackets = {directive.name.place};
    std::vector<SymbolName>& terminals = definition.brackets->terminals;
    terminals.insert(terminals.end(), given.all().begin(), given.all().end());
}

void add_eof_rule(const Directive& directive, Definition& definition) {
    const Arguments given(
        directive, "lexer states, then `-> insert(TERMINAL)`, `-> fail('message')` or `-> allow`",
        0, any_number);
    const Place& place = directive.name.place;
    if (!directive.outcome) given.refuse(place);
    const std::string& outcome = directive.outcome->text;
    EofDefinition rule{.place = place};
    if (outcome == "insert" && directive.operand) {
        rule.inserted = directive.operand;
    } else if (outcome == "fail" && directive.operand && directive.operand->quoted) {
        rule.failure = directive.operand->text;
    } else if (outcome != "allow" || directive.operand) {
        given.refuse(directive.outcome->place);
    }
    given.append_to(rule.states);
    if (rule.states.empty()) rule.states.push_back({"INITIAL", place});
    definition.eof_rules.push_back(std::move(rule));
}

void add_after_rule(const Directive& directive, Definition& definition) {
    const Arguments given(directive, "terminals, then `-> keep(TERMINAL)`", 1, any_number);
    if (!directive.outcome) given.refuse(directive.name.place);
    if (directive.outcome->text != "keep" || !directive.operand)
        given.refuse(directive.outcome->place);
    definition.after_rules.push_back({given.all(), *directive.operand});
}

void add_nocase(const Directive& directive, Definition& definition) {
    const Arguments given(directive, "quoted terminals, or nothing for all of them", 0, any_number);
    if (given.all().empty()) definition.nocase_all = true;
    for (const SymbolName& terminal : given.all()) {
        if (!terminal.quoted) given.refuse(terminal.place);
        definition.nocase.push_back(terminal);
    }
}

void add_hints(const Arguments& given, std::string_view what,
               std::span<const std::string_view> kinds, std::vector<HintDefinition>& hints) {
    const Word kind = given.word(0);
    if (std::ranges::find(kinds, kind.text) == kinds.end()) {
        const auto meant = near_miss(kind.text, kinds);
        const std::vector<std::string> all(kinds.begin(), kinds.end());
        throw Unreadable{kind.place.text(), compose("editors know no {} '{}': {}", what, kind.text,
                                                    meant ? compose("did you mean '{}'?", *meant)
                                                          : "write " + join_words(all, "or"))};
    }
    for (const SymbolName& symbol : std::span(given.all()).subspan(1))
        hints.push_back({kind.text, symbol});
}

bool is_dotted(const SymbolName& argument) {
    return !argument.quoted && argument.text.find('.') != std::string::npos;
}

// "call.callee.name" is the node `call`, with the labels `callee` and `name`.
void split_at_dots(std::string_view text, NameDirective& directive) {
    std::size_t dot = text.find('.');
    directive.node = text.substr(0, dot);
    while (dot != std::string_view::npos) {
        text.remove_prefix(dot + 1);
        dot = text.find('.');
        directive.labels.emplace_back(text.substr(0, dot));
    }
}

void add_name_directives(const Directive& directive, NameDirective::Role role,
                         Definition& definition) {
    using Role = NameDirective::Role;
    const Arguments given(directive,
                          role == Role::scope   ? "nodes, each as NODE or as NODE.LABEL"
                          : role == Role::refer ? "kinds of names, then NODE.LABEL"
                                                : "a kind of name, then NODE.LABEL",
                          role == Role::scope ? 1 : 2, any_number);
    NameDirective shared{.role = role};
    if (directive.outcome) {
        if (directive.outcome->text != "named" || !directive.operand || !directive.operand->quoted)
            throw Unreadable{directive.outcome->place.text(), "expected `-> named('TEXT')`"};
        shared.implied = directive.operand->text;
    }
    std::size_t next = 0;
    if (role != Role::scope) {
        const std::size_t most_kinds = role == Role::refer ? given.all().size() - 1 : 1;
        for (; next < most_kinds && !is_dotted(given.all()[next]); ++next)
            shared.kinds.push_back(given.word(next).text);
        if (next == 0) given.refuse(given.all()[0].place);
    }
    for (; next < given.all().size(); ++next) {
        const Word path = given.word(next);
        NameDirective added = shared;
        added.place = path.place;
        split_at_dots(path.text, added);
        if (role == Role::scope ? added.labels.size() > 1 : added.labels.empty())
            given.refuse(path.place);
        definition.names.push_back(std::move(added));
    }
}

[[noreturn]] void refuse_unknown(const Word& name) {
    const auto meant = near_miss(name.text, directive_names);
    throw Unreadable{name.place.text(),
                     compose("there is no directive %{} here{}", name.text,
                             meant ? compose(": did you mean %{}?", *meant) : "")};
}

}  // namespace

std::optional<Associativity> associativity_named(std::string_view directive) {
    if (directive == "left") return Associativity::left;
    if (directive == "right") return Associativity::right;
    if (directive == "nonassoc") return Associativity::nonassoc;
    if (directive == "precedence") return Associativity::none;
    return std::nullopt;
}

std::optional<NameDirective::Role> name_role_of(std::string_view directive) {
    if (directive == "scope") return NameDirective::Role::scope;
    if (directive == "define") return NameDirective::Role::define;
    if (directive == "declare") return NameDirective::Role::declare;
    if (directive == "refer") return NameDirective::Role::refer;
    return std::nullopt;
}

std::vector<Word> included_paths(const Directive& directive) {
    const Arguments given(directive, "the path of a file, in quotes", 1, any_number);
    if (directive.outcome) given.refuse(directive.outcome->place);
    std::vector<Word> paths;
    given.append_to(paths, /*quoted=*/true);
    return paths;
}

void apply_directive(const Directive& directive, Definition& definition) {
    const std::string& name = directive.name.text;
    const auto take = [&](std::string_view needs, std::size_t least = 1,
                          std::size_t most = any_number) {
        return Arguments(directive, needs, least, most);
    };
    if (directive.outcome && name != "eof" && name != "after" && name != "define" &&
        name != "declare")
        throw Unreadable{directive.outcome->place.text(), compose("%{} takes no `->`", name)};
    if (const auto role = name_role_of(name))
        return add_name_directives(directive, *role, definition);
    if (const auto dotted = std::ranges::find_if(directive.arguments, is_dotted);
        dotted != directive.arguments.end() && std::ranges::count(directive_names, name) != 0)
        throw Unreadable{dotted->place.text(), compose("%{} takes no name with a '.'", name)};
    if (const auto associativity = associativity_named(name)) {
        definition.precedence.push_back({*associativity, take("terminals").all()});
    } else if (name == "state") {
        const Arguments given = take("a name, then `exclusive` or `inclusive`", 2, 2);
        definition.states.push_back(
            {given.word(0), static_cast<StateKind>(given.choice({"exclusive", "inclusive"}))});
    } else if (name == "flags") {
        if (!definition.flags) definition.flags.emplace();
        take("the names of flags", 0).append_to(*definition.flags);
    } else if (name == "match") {
        definition.match = static_cast<Match>(
            take("`ply`, `ordered` or `longest`", 1, 1).choice({"ply", "ordered", "longest"}));
    } else if (name == "literals") {
        take("a string of characters").append_to(definition.literals, /*quoted=*/true);
    } else if (name == "tokens") {
        for (const SymbolName& token : directive.arguments)
            definition.declared_tokens.push_back(token);
    } else if (name == "start") {
        take("the names of rules").append_to(definition.starts);
    } else if (name == "keep") {
        take("the names of rules").append_to(definition.kept);
    } else if (name == "inline") {
        take("the names of rules").append_to(definition.inlined);
    } else if (name == "extend") {
        take("the names of rules or token rules").append_to(definition.extended);
    } else if (name == "override") {
        take("the names of rules or token rules").append_to(definition.overridden);
    } else if (name == "todo") {
        take("a message, in quotes", 1, 1).append_to(definition.todos, /*quoted=*/true);
    } else if (name == "expect") {
        const Place count = take("a number", 1, 1).word(0).place;
        definition.expect = {number_value(count.text()), count};
    } else if (name == "algorithm") {
        definition.algorithm = static_cast<Algorithm>(
            take("`lalr`, `ielr` or `glr`", 1, 1).choice({"lalr", "ielr", "glr"}));
    } else if (name == "prefer") {
        take("`first`", 1, 1).choice({"first"});
        definition.prefers_first = directive.name.place;
    } else if (name == "compat") {
        definition.compat_ply = take("`ply`", 1, 1).choice({"ply"}) == 0;
    } else if (name == "indent") {
        set_indent(directive, definition);
    } else if (name == "brackets") {
        add_brackets(directive, definition);
    } else if (name == "display") {
        const Arguments given = take("a symbol and a string", 2, 2);
        definition.display_names.push_back({given.all()[0], given.word(1, /*quoted=*/true).text});
    } else if (name == "eof") {
        add_eof_rule(directive, definition);
    } else if (name == "after") {
        add_after_rule(directive, definition);
    } else if (name == "nocase") {
        add_nocase(directive, definition);
    } else if (name == "contextual") {
        take("no arguments", 0, 0);
        definition.contextual = true;
    } else if (name == "reserved") {
        const Arguments given = take("terminals");
        definition.reserved.insert(definition.reserved.end(), given.all().begin(),
                                   given.all().end());
    } else if (name == "allow") {
        const Arguments given = take("the code of a warning, then any symbols");
        definition.allowed.push_back({given.word(0), {given.all().begin() + 1, given.all().end()}});
    } else if (name == "highlight") {
        add_hints(take("a type of token, then terminals", 2), "type of token", token_types,
                  definition.highlights);
    } else if (name == "outline") {
        add_hints(take("a kind of symbol, then nodes", 2), "kind of symbol", symbol_kinds,
                  definition.outlined);
    } else {
        refuse_unknown(directive.name);
    }
}

}  // namespace plyx::detail
