// The definition of a language: token rules, productions and their actions.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "plyx/detail/engine.hpp"
#include "plyx/detail/erase.hpp"
#include "plyx/detail/from_text.hpp"
#include "plyx/lexer.hpp"
#include "plyx/parser.hpp"
#include "plyx/settings.hpp"
#include "plyx/source.hpp"
#include "plyx/tables.hpp"
#include "plyx/tree.hpp"

namespace plyx {

namespace detail {
struct SpecData;

// The namespace has the version of the engine in its name, so code that was compiled for another
// version fails to link.
inline namespace PLYX_ENGINE_NAMESPACE {
// The caller's place. Clang has no std::source_location before version 15.
class Here {
public:
    static constexpr Here current(const char* file = __builtin_FILE(),
                                  unsigned line = __builtin_LINE()) {
        return {file, line};
    }
    constexpr const char* file_name() const { return file_; }
    constexpr unsigned line() const { return line_; }

private:
    constexpr Here(const char* file, unsigned line) : file_(file), line_(line) {}

    const char* file_;
    unsigned line_;
};
}  // namespace PLYX_ENGINE_NAMESPACE
}  // namespace detail

// Adds to the token rule that was just registered. Each member but `in` does what the `->` action
// of that name does in a `.plyx` file, and gives the rule the rank of one with a callback. A handle
// is valid until its Spec is assigned to or destroyed.
class TokenHandle {
public:
    using Keywords = std::vector<std::pair<std::string, std::string>>;

    // The lexer states of the rule, in place of a prefix on its name.
    TokenHandle in(std::string_view states);
    // Pairs of a text and the terminal that it becomes: `{{"if", "IF"}, {"else", "ELSE"}}`.
    TokenHandle keywords(const Keywords& keywords, KeywordCase comparison = match_case);
    TokenHandle keywords_nocase(const Keywords& words) { return keywords(words, ignore_case); }
// Qt defines a macro of this name.
#pragma push_macro("emit")
#undef emit
    TokenHandle emit() { return add_action("emit"); }
#pragma pop_macro("emit")
    TokenHandle discard() { return add_action("discard"); }
    TokenHandle type(std::string_view terminal) { return add_action("type", terminal); }
    TokenHandle begin(std::string_view state) { return add_action("begin", state); }
    TokenHandle push(std::string_view state) { return add_action("push", state); }
    TokenHandle pop() { return add_action("pop"); }
    // Makes no token yet: the match becomes the start of the next one's text.
    TokenHandle more() { return add_action("more"); }
    // A match is an error with this message. It makes no token, unless the rule also has a `type`.
    TokenHandle fail(std::string_view message) { return add_action("fail", message); }

private:
    friend class Spec;
    TokenHandle(detail::SpecData& spec, std::size_t index) : spec_(&spec), index_(index) {}

    TokenHandle add_action(std::string_view name, std::string_view argument = {});

    detail::SpecData* spec_;
    std::size_t index_;
};

// Each registration records the caller's file and line. Nothing is checked until `build`, which
// throws one GrammarError with all that is wrong.
class Spec {
    using Here = detail::Here;

public:
    Spec(Here here = Here::current());
    Spec(const Spec& other);
    Spec& operator=(const Spec& other);
    Spec(Spec&&) noexcept;
    Spec& operator=(Spec&&) noexcept;
    ~Spec();

    // Reads a `.plyx` file, or a Bison file by its name: `.y`, `.yy`, `.ypp`, `.yxx`, `.y++` or
    // `.y.in`. Throws FileError, or GrammarError for an error of syntax. Only a grammar with a path
    // can `%include` others.
    static Spec load(const std::string& path);
    static Spec load(const Source& source);

    // A token rule. With a number or string type `T`, the token's value is its text as a `T`.
    template <class T = void>
    TokenHandle token(std::string_view name, std::string_view pattern,
                      Here here = Here::current()) {
        static_assert(
            std::is_void_v<T> || detail::Number<T> || std::is_constructible_v<T, std::string_view>,
            "plyx: token<T> needs a number or string type, or a callback that returns T");
        return add_token(name, pattern, conversion<T>(), {}, here);
    }
    // The callback takes a `Lexeme&` and, if it likes, a `Context`. What it returns is the value.
    template <class T = detail::Deduced, class Callback>
    TokenHandle token(std::string_view name, std::string_view pattern, Callback callable,
                      Here here = Here::current()) {
        const auto [converted, erased] = token_code<T>(std::move(callable));
        return add_token(name, pattern, converted, erased, here);
    }
    // Gives a callback to the token rules of this name, which keep their rank and their actions.
    template <class T = detail::Deduced, class Callback>
    void callback(std::string_view name, Callback callable, Here here = Here::current()) {
        const auto [converted, erased] = token_code<T>(std::move(callable));
        add_callback(name, converted, erased, here);
    }
    // What a token of this terminal holds when a repair has invented it, in place of `T{}`. `make`
    // takes nothing or a `Context`.
    template <class T = detail::Deduced, class Make>
    void invent(std::string_view terminal, Make make, Here here = Here::current()) {
        add_invention(terminal, detail::erase_action<T>(std::move(make)), here);
    }
    // A set of characters, not a pattern, that is skipped between tokens.
    TokenHandle ignore(std::string_view characters, Here here = Here::current());
    // Terminals that no rule makes. With `T`, they have values of that type; so a number or string
    // type can also be given to the terminals of a loaded grammar.
    template <class T = void>
    void tokens(std::string_view names, Here here = Here::current()) {
        add_tokens(names, conversion<T>(), here);
    }
    // Each character is a token, tried after all rules and in every state.
    void literals(std::string_view characters, Here here = Here::current());
    void state(std::string_view name, StateKind kind, Here here = Here::current());
    // Names from `ascii dotall ignorecase multiline verbose bytes longest`, for all patterns.
    void flags(std::string_view names, Here here = Here::current()) {
        add_directive("flags", names, here);
    }
    void match(Match mode, Here here = Here::current());
    // Makes these three terminals by Python's rules of indentation.
    void indent(std::string_view terminals = "NEWLINE INDENT DEDENT", Here here = Here::current()) {
        add_directive("indent", terminals, here);
    }
    // Pairs of terminals between which `indent` drops line breaks, in place of (), [] and {}:
    // `brackets("'(' ')' BEGIN END")`. With none named, no line break is dropped.
    void brackets(std::string_view pairs, Here here = Here::current()) {
        add_directive("brackets", pairs, here);
    }
    // These quoted terminals ignore case; with none named, all do.
    void nocase(std::string_view terminals = "", Here here = Here::current()) {
        add_directive("nocase", terminals, here);
    }
    // With "first", the parser is GLR and settles each ambiguity for the earlier alternative.
    void prefer(std::string_view reading, Here here = Here::current()) {
        add_directive("prefer", reading, here);
    }
    // Only the token rules whose terminals can come next compete.
    void contextual(Here here = Here::current()) { add_directive("contextual", "", here); }
    // Under `contextual`, these terminals compete everywhere.
    void reserved(std::string_view terminals, Here here = Here::current()) {
        add_directive("reserved", terminals, here);
    }
    // What the end of the input does in lexer states: `eof("line -> insert(NEWLINE)")`,
    // `eof("comment -> allow")` or `eof("string -> fail('no closing quote')")`.
    void eof(std::string_view rule, Here here = Here::current()) {
        add_directive("eof", rule, here);
    }
    // Drops a terminal unless it follows one of some others: `after("NAME ')' -> keep(NEWLINE)")`.
    void after(std::string_view rule, Here here = Here::current()) {
        add_directive("after", rule, here);
    }
    // What messages about an input call a symbol: `display("NUMBER", "a number")`.
    void display(std::string_view symbol, std::string_view name, Here here = Here::current());

    // Called with an illegal character. Unless the callback gives it a `type`, or calls `discard`
    // or `fail`, it is reported as usual. The states are INITIAL unless given; ANY is all.
    template <class Callback>
    void on_error(std::string_view states, Callback callable, Here here = Here::current()) {
        add_error_handler(states, detail::erase_callback<detail::Deduced>(std::move(callable)),
                          here);
    }
    template <class Callback>
    void on_error(Callback callable, Here here = Here::current()) {
        on_error("INITIAL", std::move(callable), here);
    }
    // Called once, with an empty lexeme, at the end of the input.
    template <class Callback>
    void on_eof(std::string_view states, Callback callable, Here here = Here::current()) {
        add_eof_handler(states, detail::erase_callback<detail::Deduced>(std::move(callable)), here);
    }
    template <class Callback>
    void on_eof(Callback callable, Here here = Here::current()) {
        on_eof("INITIAL", std::move(callable), here);
    }

    // Any number of productions. Without an action, each passes on its only unquoted symbol.
    template <class T = detail::Deduced>
    void rule(std::string_view docstring, Here here = Here::current()) {
        static_assert(std::is_same_v<T, detail::Deduced>,
                      "plyx: rule<T> needs an action to convert");
        add_rule(docstring, {}, here);
    }
    // With `T`, the action's result is implicitly converted to it.
    template <class T = detail::Deduced, class Action>
    void rule(std::string_view docstring, Action callable, Here here = Here::current()) {
        add_rule(docstring, detail::erase_action<T>(std::move(callable)), here);
    }
    // Gives an action to alternatives that the language has already. The text is a `-> name`, the
    // name of a rule, several such names, or productions that restate the alternatives.
    template <class T = detail::Deduced, class Action>
    void action(std::string_view docstring, Action callable, Here here = Here::current()) {
        add_action(docstring, detail::erase_action<T>(std::move(callable)), here);
    }

    // Declares the type of these rules. If it is a std::variant, each alternative of a rule may
    // pass on or return any of the variant's types.
    template <class T>
    void type(std::string_view nonterminals, Here here = Here::current()) {
        add_rule_type(nonterminals, detail::type_of<T>(), here);
    }

    // Adds all that `part` has by now, with its actions, but for its start symbols and `expect`.
    void include(const Spec& part, Here here = Here::current());
    // Rules and token rules of an included grammar to which this one adds.
    void extend(std::string_view names, Here here = Here::current()) {
        add_directive("extend", names, here);
    }
    // Rules and token rules of an included grammar that this one's own replace, with their code.
    void override(std::string_view names, Here here = Here::current()) {
        add_directive("override", names, here);
    }

    // One level of precedence each; later calls bind tighter.
    void left(std::string_view terminals, Here here = Here::current()) {
        add_directive("left", terminals, here);
    }
    void right(std::string_view terminals, Here here = Here::current()) {
        add_directive("right", terminals, here);
    }
    void nonassoc(std::string_view terminals, Here here = Here::current()) {
        add_directive("nonassoc", terminals, here);
    }
    void precedence(std::string_view terminals, Here here = Here::current()) {
        add_directive("precedence", terminals, here);
    }
    // The start symbols, in place of any named before; by default the first rule's name.
    void start(std::string_view nonterminals, Here here = Here::current()) {
        add_directive("start", nonterminals, here);
    }
    // Nodes that the tree never collapses.
    void keep(std::string_view nonterminals, Here here = Here::current()) {
        add_directive("keep", nonterminals, here);
    }
    // Rules that are expanded in their uses, and make no node.
    void inline_rules(std::string_view nonterminals, Here here = Here::current()) {
        add_directive("inline", nonterminals, here);
    }
    // The number of shift/reduce conflicts; any other is then an error.
    void expect(std::size_t conflicts, Here here = Here::current());
    // Silences the warnings of a code, or only those about some symbols: `allow("unused NAME")`.
    void allow(std::string_view code_and_symbols, Here here = Here::current()) {
        add_directive("allow", code_and_symbols, here);
    }
    // For an editor: the colour of terminals, as in `highlight("string STRING TEXT")`.
    void highlight(std::string_view type_and_terminals, Here here = Here::current()) {
        add_directive("highlight", type_and_terminals, here);
    }
    // For an editor: nodes that its outline lists, as in `outline("function definition")`.
    void outline(std::string_view kind_and_nodes, Here here = Here::current()) {
        add_directive("outline", kind_and_nodes, here);
    }
    // For plyx::Names and an editor: nodes that open a scope, as in `scope("job loop.body")`.
    void scope(std::string_view nodes, Here here = Here::current()) {
        add_directive("scope", nodes, here);
    }
    // Names that are visible in their whole scope: `define("function job.name")`.
    void define(std::string_view kind_and_children, Here here = Here::current()) {
        add_directive("define", kind_and_children, here);
    }
    // Names that are visible after their node: `declare("variable let.name")`.
    void declare(std::string_view kind_and_children, Here here = Here::current()) {
        add_directive("declare", kind_and_children, here);
    }
    // Uses of names: `refer("function job.after")`.
    void refer(std::string_view kinds_and_children, Here here = Here::current()) {
        add_directive("refer", kinds_and_children, here);
    }
    void algorithm(Algorithm algorithm, Here here = Here::current());
    // "ply" makes three choices as PLY does.
    void compat(std::string_view tool, Here here = Here::current()) {
        add_directive("compat", tool, here);
    }

    // `T` is the type of the start symbols; `void` drops their value.
    template <class T = void>
    Parser<T> build(const BuildOptions& options = {}, Here here = Here::current()) const {
        return Parser<T>(build_typed(detail::type_of<T>(), options, here));
    }
    // Runs the token rules' callbacks, but no action.
    Parser<Tree> build_tree(const BuildOptions& options = {}) const;
    Lexer build_lexer(const BuildOptions& options = {}, Here here = Here::current()) const;

private:
    template <class T>
    static detail::Conversion conversion() {
        return {detail::type_of<T>(), detail::from_text<T>(), detail::make_default<T>()};
    }

    // If the callback returns nothing, the token's text is converted to `T`.
    template <class T, class Callback>
    static std::pair<detail::Conversion, detail::ErasedCallback> token_code(Callback callable) {
        if constexpr (detail::returns_nothing<Callback> && !std::is_same_v<T, detail::Deduced>) {
            static_assert(detail::Number<T> || std::is_constructible_v<T, std::string_view>,
                          "plyx: this callback must return the token's value");
            return {conversion<T>(), detail::erase_callback<void>(std::move(callable))};
        } else {
            return {{}, detail::erase_callback<T>(std::move(callable))};
        }
    }

    // Does what `%name arguments` does in a `.plyx` file.
    void add_directive(std::string_view name, std::string_view arguments, Here here);
    TokenHandle add_token(std::string_view name, std::string_view pattern,
                          detail::Conversion conversion, const detail::ErasedCallback& callable,
                          Here here);
    void add_callback(std::string_view name, detail::Conversion conversion,
                      const detail::ErasedCallback& callable, Here here);
    void add_tokens(std::string_view names, detail::Conversion conversion, Here here);
    void add_error_handler(std::string_view states, const detail::ErasedCallback& callable,
                           Here here);
    void add_eof_handler(std::string_view states, const detail::ErasedCallback& callable,
                         Here here);
    void add_invention(std::string_view terminal, const detail::ErasedAction& make, Here here);
    void add_rule(std::string_view docstring, const detail::ErasedAction& action, Here here);
    void add_action(std::string_view docstring, const detail::ErasedAction& action, Here here);
    void add_rule_type(std::string_view nonterminals, const detail::ValueType* type, Here here);
    std::shared_ptr<const detail::CompiledGrammar> build_typed(const detail::ValueType* result,
                                                               const BuildOptions& options,
                                                               Here here) const;

    friend struct detail::SpecData;

    std::unique_ptr<detail::SpecData> data_;
};

namespace detail {
// For generated source: a grammar, and the files that its `%include`s opened.
Spec load_embedded(const Source& grammar, std::vector<Source> included);
}  // namespace detail

}  // namespace plyx
